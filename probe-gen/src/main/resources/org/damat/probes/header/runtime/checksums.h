/* Keeping checksums right, so that a mutant reaches the code behind the check. */

typedef struct {
  damat_field field;
  damat_rows terms;
  int32_t from, to;
  uint32_t polynomial, initial, final_xor;
  uint8_t kind;
} damat_checksum;

static const damat_checksum damat_checksums[] = {DAMAT_CHECKSUMS};

/* The bits in which the stored checksum is wrong; all ones if it cannot be computed for this message.
   Where it covers its own place, that counts as zero. */
static inline damat_word damat_wrong_bits(const damat_checksum *checksum, const damat_call *call) {
  const damat_field *field = &checksum->field;
  const unsigned char *stored = damat_find(field, call);
  size_t from = damat_locate(checksum->from, 1, call), to = damat_locate(checksum->to, 1, call);
  uint32_t sum = checksum->initial;
  if (!stored || to == DAMAT_UNKNOWN || from > to) return ~(damat_word)0;
  damat_touch_all(call->bytes + from, to - from + 1);
  for (const unsigned char *first = call->bytes + from, *at = first; at <= call->bytes + to; at++) {
    uint32_t byte = at >= stored && at < stored + field->span ? 0 : *at;
    sum = (uint32_t)damat_take_in(checksum->kind, field->bits, checksum->polynomial, sum, byte,
                                  (size_t)(at - first));
    sum &= UINT32_MAX >> (32 - field->bits);
  }
  return sum ^ checksum->final_xor ^ damat_read(field, stored);
}

/* A bit for each of the model's checksums that is right now, and that is not the mutant's target. */
static inline uint32_t damat_right_checksums(const damat_model *model, const damat_field *aim,
                                             const damat_call *call) {
  damat_rows rows = model->checksums;
  const unsigned char *target = damat_find(aim, call);
  uint32_t right = 0;
  for (int32_t number = rows.first; number < rows.end; number++) {
    const damat_checksum *checksum = &damat_checksums[number];
    const unsigned char *stored = damat_find(&checksum->field, call);
    uint64_t unused = 0;
    if (!stored || (stored < target + aim->span && target < stored + checksum->field.span)) continue;
    if (damat_meets(checksum->terms, call, &unused) && !damat_wrong_bits(checksum, call)) {
      right |= UINT32_C(1) << (number - rows.first);
    }
  }
  return right;
}

/* One checksum may cover another, so there are as many rounds as checksums. */
static inline void damat_repair(const damat_model *model, const damat_call *call, uint32_t right) {
  damat_rows rows = model->checksums;
  for (uint32_t rounds = right; rounds; rounds &= rounds - 1) {
    for (int32_t number = rows.first; number < rows.end; number++) {
      const damat_checksum *checksum = &damat_checksums[number];
      if (!(right >> (number - rows.first) & 1)) continue;
      damat_toggle(&checksum->field, damat_find(&checksum->field, call), damat_wrong_bits(checksum, call));
    }
  }
}
