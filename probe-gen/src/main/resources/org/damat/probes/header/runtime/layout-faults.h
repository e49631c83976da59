/* Stacked faults on a message with a layout. Its checksums are kept right. In three plans of four, a change
   of a byte after which the message would not parse is taken back, so that most inputs get past the parser.
 */

static inline int damat_parses(damat_parser *parser) {
  return damat_parse(parser) == DAMAT_PARSED;
}

static inline void damat_fuzz_byte(damat_parser *parser, size_t at, unsigned char value, int keeps_parsing) {
  unsigned char *byte = parser->call.bytes + at, before = *byte;
  int parsed = damat_parses(parser);
  uint32_t right = parsed ? damat_right_sums(parser, -1, -1) : 0;
  *byte = value;
  damat_repair_sums(parser, right);
  if (!parsed || !keeps_parsing || damat_parses(parser)) return;
  *byte = before;
  if (damat_parses(parser)) damat_repair_sums(parser, right);
}

/* Returns 0 if the message is broken. */
static inline int damat_fuzz_field(damat_parser *parser, const damat_mutant *mutant,
                                   const damat_plan_of_faults *plan, size_t capacity,
                                   damat_pending *pending) {
  damat_memory fresh;
  damat_edit edit;
  if (!damat_parses(parser)) return 1;
  if (!DAMAT_IS_NAMED(&damat_items[mutant->item].field)) {
    damat_apply_operator(mutant, &parser->call, plan->seed, plan->due, pending);
    return 1;
  }
  fresh.calls = 0;
  damat_begin_edit(&edit, mutant,
                   mutant->action == DAMAT_HOLD ? &DAMAT_PROCESS.memories[mutant->memory] : &fresh,
                   plan->seed);
  edit.due = plan->due, edit.capacity = capacity;
  damat_apply_edit(parser, &edit);
  return !edit.broken;
}

DAMAT_RARE void damat_fuzz_parsed(damat_parser *parser, damat_pending *pending) {
  const damat_call call = damat_call_with(parser->call.bytes, parser->call.length, parser->call.room);
  size_t capacity = damat_move_to_spare(parser, pending), skip;
  damat_plan_of_faults plan;
  damat_read_plan(&plan);
  skip = damat_min(plan.skip, call.room);
  if (plan.due && plan.supplied) {
    if (capacity) parser->call.length = parser->call.room = damat_min(skip + plan.supplied - 1, capacity);
    damat_supply(parser->call.bytes + skip, parser->call.room - skip, plan.hex, plan.supplied - 1);
  }
  for (const char *next = plan.faults; *next;) {
    uint64_t kind = damat_take(&next);
    size_t subject = (size_t)damat_take(&next);
    unsigned char value = (unsigned char)damat_take(&next);
    if (kind == DAMAT_OPERATOR) {
      if (!damat_fuzz_field(parser, &damat_mutants[subject], &plan, capacity, pending)) return;
    } else if (plan.due && parser->call.room > skip) {
      size_t at = skip + subject % (parser->call.room - skip);
      damat_fuzz_byte(parser, at, kind == DAMAT_SET_BYTE ? value : parser->call.bytes[at] ^ value,
                      plan.seed % 4 != 0);
    }
  }
  if (!plan.due) return;
  if (parser->call.room == call.room) {
    damat_move_back(parser, &call);
    damat_tell_message(call.bytes, call.room);
  } else if (pending) {
    pending->resized = parser->call.room + 1;
  }
}
