/* Stacked faults, for fuzzing. The launcher draws them, and gives them as numbers in hex with dots between:
   model, call (0 for all), seed, bytes to skip, the length of a supplied message plus one (0 for none), its
   bytes, and then three numbers for each fault. */

enum { DAMAT_OPERATOR, DAMAT_FLIP_BITS, DAMAT_SET_BYTE };
enum { DAMAT_MESSAGES_TOLD = 64 };

static uint64_t damat_supplied[DAMAT_FUZZ_BYTES / 8 + 1];
static size_t damat_supplied_bytes;

static inline int damat_digit(char character) {
  if (character >= '0' && character <= '9') return character - '0';
  return character >= 'a' && character <= 'f' ? character - 'a' + 10 : -1;
}

static inline int damat_is_fuzzing(void) {
  return damat_faults() && damat_digit(*damat_faults()) >= 0;
}

static inline uint64_t damat_take(const char **next) {
  uint64_t number = 0;
  for (; damat_digit(**next) >= 0; ++*next) number = number << 4 | (uint64_t)damat_digit(**next);
  if (**next) ++*next;
  return number;
}

DAMAT_RARE void damat_tell_message(const void *bytes, size_t count) {
  static size_t told;
  damat_line line;
  if (DAMAT_COUNT(told) >= DAMAT_MESSAGES_TOLD) return;
  damat_begin_line(&line, 'B');
  damat_put_bytes(&line, bytes, count < 65536 ? count : 65536);
  damat_end_line(&line);
}

/* Whatever its Occurrence. A struct's probe learns from `before` which members to copy back. */
static inline void damat_apply_operator(const damat_mutant *mutant, const damat_call *call, uint64_t seed,
                                        int due, damat_pending *pending) {
  const damat_item *item = &damat_items[mutant->item];
  unsigned char *at = damat_find(&item->field, call);
  damat_memory fresh;
  uint64_t unused = 0;
  damat_word raw;
  if (!at || !damat_meets(item->terms, call, &unused)) return;
  if (pending && !item->field.span) pending->mutant = mutant, pending->due = due;
  if (!due || !item->field.span) return;
  fresh.calls = 0; /* all that a draw looks at */
  raw = damat_read(&item->field, at);
  raw ^= damat_mutated(mutant, &item->field, raw,
                       mutant->action == DAMAT_HOLD ? &DAMAT_PROCESS.memories[mutant->memory] : &fresh, seed);
  damat_toggle(&item->field, at, raw);
  if (pending && raw && damat_models[item->model].takes_a_struct) {
    pending->mutant = mutant, pending->before |= UINT64_C(1) << item->field.index % 64;
  }
}

static inline void damat_apply_faults(const char *next, const damat_model *model, const damat_call *call,
                                      size_t skip, uint64_t seed, int due, damat_pending *pending) {
  static const damat_field nowhere = {0, 0, 1, 0, 0, 8, DAMAT_UNSIGNED};
  size_t extent = damat_extent(model, call);
  uint32_t right = due ? damat_right_checksums(model, &nowhere, call) : 0;
  (void)nowhere;
  while (*next) {
    uint64_t kind = damat_take(&next);
    size_t subject = (size_t)damat_take(&next);
    unsigned char value = (unsigned char)damat_take(&next);
    if (kind == DAMAT_OPERATOR) {
      damat_apply_operator(&damat_mutants[subject], call, seed, due, pending);
    } else if (due && extent > skip) {
      unsigned char *byte = call->bytes + skip + subject % (extent - skip);
      *byte = kind == DAMAT_SET_BYTE ? value : *byte ^ value;
    }
  }
  damat_repair(model, call, right);
}

static inline void damat_supply(unsigned char *to, size_t room, const char *hex, size_t count) {
  for (size_t at = 0; at < count && at < room; at++) {
    to[at] = (unsigned char)(damat_digit(hex[2 * at]) << 4 | damat_digit(hex[2 * at + 1]));
  }
}

/* What the faults' text says of one call. */
typedef struct {
  const damat_model *model;
  const char *hex, *faults;
  size_t skip, supplied;
  uint64_t seed;
  int due;
} damat_plan_of_faults;

/* Counts the call. */
static inline void damat_read_plan(damat_plan_of_faults *plan) {
  const char *next = damat_faults();
  size_t chosen, number = DAMAT_COUNT(DAMAT_PROCESS.fuzzed_calls) + 1;
  plan->model = &damat_models[damat_take(&next)];
  chosen = (size_t)damat_take(&next);
  plan->due = !chosen || chosen == number;
  plan->seed = damat_mix(damat_take(&next) + number);
  plan->skip = (size_t)damat_take(&next);
  plan->supplied = (size_t)damat_take(&next);
  plan->hex = next;
  damat_take(&next);
  plan->faults = next;
}

/* A supplied message takes the probed one's place as far as that is known to reach. If its length differs, a
   caller that delivers gets the whole of it: `before` is then its length plus one. */
DAMAT_RARE void damat_fuzz(const damat_call *call, damat_pending *pending) {
  unsigned char *bytes = call->bytes;
  damat_plan_of_faults plan;
  size_t extent, skip;
  int supplies;
  if (!bytes) return;
  damat_read_plan(&plan);
  extent = damat_extent(plan.model, call), skip = plan.skip, supplies = plan.due && plan.supplied;
  if (supplies && extent > skip) damat_supply(bytes + skip, extent - skip, plan.hex, plan.supplied - 1);
  damat_apply_faults(plan.faults, plan.model, call, skip, plan.seed, plan.due, pending);
  if (plan.due) damat_tell_message(bytes, extent);
  if (supplies && pending && skip <= extent && skip + plan.supplied - 1 != extent) {
    size_t length = (skip + plan.supplied - 1) / plan.model->size;
    const damat_call whole = {(unsigned char *)damat_supplied, length, length};
    damat_copy(whole.bytes, bytes, skip);
    damat_supply(whole.bytes + skip, DAMAT_FUZZ_BYTES - skip, plan.hex, plan.supplied - 1);
    damat_apply_faults(plan.faults, plan.model, &whole, skip, plan.seed, plan.due, NULL);
    pending->before = whole.length + 1;
  }
}
