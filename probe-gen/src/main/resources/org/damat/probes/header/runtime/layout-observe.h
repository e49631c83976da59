/* Observing the messages of a layout. */

static void damat_observe_value(damat_parser *parser, damat_edit *edit, uint64_t value) {
  (void)parser;
  damat_report_value((uint32_t)edit->mutant->item, damat_rank(&edit->item->field, value));
}

/* Notes in `changed` whether the target would change in place, and in `resizes` whether it would by delivery.
 */
static void damat_try_target(damat_parser *parser, damat_edit *edit, uint64_t before) {
  const damat_path *path = edit->path;
  const damat_mutant *mutant = edit->mutant;
  uint64_t after = damat_is_due(edit) ? damat_new_value(edit, before) : before;
  uint32_t element = damat_element_of(parser, path);
  int grows = path->may_resize && damat_growth_for(parser, path->step, element, after);
  if (after == before) return;
  /* Another draw may fit where this one does not. */
  if (grows && (DAMAT_IS(DAMAT_DRAW) || DAMAT_IS(DAMAT_FLIP))) {
    const damat_step *step = &parser->steps[path->step];
    uint32_t start = parser->spans[path->step].start + element * step->bits;
    edit->changed |= step->kind == DAMAT_VARINT || start < parser->cut_end;
  }
  edit->changed |= !grows;
  edit->resizes |= grows;
}

/* Only carrying it out shows whether every length can tell the new size. */
static inline int damat_would_resize(damat_parser *parser, damat_edit *edit, const damat_pending *pending) {
  const damat_call call = damat_call_with(parser->call.bytes, parser->call.length, parser->call.room);
  int possible;
  if (pending && damat_spare_of(&pending->spare) == call.bytes) return 1;
  edit->capacity = damat_move_to_spare(parser, pending);
  possible = damat_apply_edit(parser, edit);
  parser->call.bytes = call.bytes, parser->call.length = call.length, parser->call.room = call.room;
  if (edit->changed) damat_parse(parser);
  return possible;
}

static inline void damat_observe_named_item(damat_parser *parser, uint32_t number, damat_pending *pending) {
  const damat_item *item = &damat_items[number];
  uint32_t context = DAMAT_ITEM_COUNT + number;
  damat_edit edit;
  damat_begin_edit(&edit, &damat_mutants[item->first_mutant], NULL, 0);
  edit.act = damat_observe_value;
  damat_visit_all_targets(parser, &edit);
  if (item->selective) damat_report_value(context, edit.digest + damat_values_so_far(context));
  if (!edit.found) return;
  for (int32_t id = item->first_mutant; id >= 0; id = damat_mutants[id].next_on_item) {
    const damat_mutant *mutant = &damat_mutants[id];
    if (damat_is_known_to_apply((uint32_t)id)) continue;
    damat_begin_edit(&edit, mutant, &DAMAT_PROCESS.memories[mutant->memory], DAMAT_ACTIVE_SEED);
    if (DAMAT_IS(DAMAT_RESIZE)) {
      edit.resizes = damat_would_resize(parser, &edit, pending);
    } else {
      edit.act = damat_try_target;
      damat_visit_all_targets(parser, &edit);
      if (edit.changed) damat_report_would_apply((uint32_t)id);
    }
    if (edit.resizes && pending) pending->would_resize |= DAMAT_BIT_OF(id);
  }
}

DAMAT_RARE void damat_observe_parsed(damat_parser *parser, uint32_t model, damat_pending *pending) {
  damat_sample_message(model, &parser->call);
  for (int32_t item = damat_models[model].items.first; item < damat_models[model].items.end; item++) {
    if (DAMAT_IS_NAMED(&damat_items[item].field)) {
      damat_observe_named_item(parser, (uint32_t)item, pending);
    } else {
      damat_observe_item((uint32_t)item, &parser->call, pending);
    }
  }
}

/* A message that no model of its probe has taken. A few of those that match no layout are kept, for damat
 * decode. */
static inline void damat_observe_untouched(const damat_call *call, int is_signed) {
  uint64_t earlier = damat_report_notice(is_signed ? DAMAT_NOTICE_SIGNED : DAMAT_NOTICE_UNMATCHED);
  size_t kept = damat_min(call->room, DAMAT_SAMPLE_BYTES);
  if (is_signed || earlier >= DAMAT_SAMPLES) return;
  damat_report_sample(DAMAT_MODEL_COUNT, (int)earlier, call->bytes, kept, kept == call->length);
}
