/* Applying one mutant to each of its targets in a parsed message. Nothing here reports. */

typedef struct damat_edit {
  const damat_mutant *mutant;
  const damat_item *item;
  const damat_path *path;
  damat_memory *memory;
  uint64_t seed;
  size_t capacity;
  int due; /* -1 until the first target meets the condition; its Occurrence then decides */
  int met, found, changed;
  int resizes;    /* while observing, and for a null mutant: a change needs another message size */
  int broken;     /* a change was given up halfway, so the message must be thrown away */
  uint32_t right; /* the checksums outside arrays that were right before the first change */
  uint64_t before, after, digest;
  /* Called for each target that meets the condition and is present. */
  void (*act)(damat_parser *, struct damat_edit *, uint64_t value);
  uint32_t right_in_element;
  int changed_in_element;
} damat_edit;

static inline void damat_begin_edit(damat_edit *edit, const damat_mutant *mutant, damat_memory *memory,
                                    uint64_t seed) {
  edit->mutant = mutant;
  edit->item = &damat_items[mutant->item];
  edit->path = &damat_paths[edit->item->field.index];
  edit->memory = memory, edit->seed = seed;
  edit->capacity = 0;
  edit->due = -1;
  edit->met = edit->found = edit->changed = edit->resizes = edit->broken = 0;
  edit->right = 0;
  edit->before = edit->after = edit->digest = 0;
}

/* The targets in the element that has just been parsed or, outside arrays of layouts, in the message. */
static void damat_visit_targets(damat_parser *parser, damat_edit *edit) {
  const damat_path *path = edit->path;
  uint32_t count = parser->spans[path->step].count;
  if (path->element != DAMAT_EVERY || count == DAMAT_ABSENT || !count) count = 1;
  for (int depth = 0; depth < parser->steps[path->step].depth; depth++) {
    if (path->indexes[depth] != DAMAT_EVERY && (uint32_t)path->indexes[depth] != parser->indexes[depth])
      return;
  }
  edit->right_in_element = 0, edit->changed_in_element = 0;
  for (uint32_t element = 0; element < count && !edit->broken; element++) {
    uint64_t value;
    parser->element = element;
    if (!damat_meets(edit->item->terms, &parser->call, &edit->digest)) continue;
    edit->met = 1;
    if (!damat_read_path(parser, path, &value)) continue;
    edit->found = 1;
    edit->act(parser, edit, value);
  }
  if (!edit->broken && edit->right_in_element) damat_repair_sums(parser, edit->right_in_element);
}

static inline void damat_visit_all_targets(damat_parser *parser, damat_edit *edit) {
  uint32_t shape = parser->shape;
  if (edit->path->array < 0) {
    damat_visit_targets(parser, edit);
    return;
  }
  parser->visited = edit->path->array, parser->visit = damat_visit_targets, parser->edit = edit;
  parser->cursor = 0;
  damat_parse_steps(parser, 0, parser->layout->steps);
  parser->visited = -1, parser->shape = shape;
}

static inline int damat_is_due(damat_edit *edit) {
  if (edit->due < 0) edit->due = damat_occurs(edit->mutant, edit->memory, edit->seed);
  return edit->due;
}

static inline uint64_t damat_new_value(const damat_edit *edit, uint64_t value) {
  const damat_mutant *mutant = edit->mutant;
  if (DAMAT_IS(DAMAT_RESIZE)) return value < mutant->lowest ? value : value - mutant->first + mutant->second;
  return damat_mutated(mutant, &edit->item->field, value, edit->memory, edit->seed);
}

static void damat_change_target(damat_parser *parser, damat_edit *edit, uint64_t before) {
  const damat_path *path = edit->path;
  uint32_t element = damat_element_of(parser, path);
  uint64_t after = damat_is_due(edit) ? damat_new_value(edit, before) : before;
  int resizes = DAMAT_USES(DAMAT_RESIZE) && path->element == DAMAT_WHOLE;
  if (after == before) return;
  if (!edit->capacity &&
      (resizes || (path->may_resize && damat_growth_for(parser, path->step, element, after))))
    return;
  if (!edit->changed) {
    damat_touch(parser->call.bytes, parser->call.bytes + parser->call.room - (parser->call.room > 0),
                parser->call.room > 0);
    /* Of a message that is not all there yet, the stream corrects the checksums when they come. */
    if (parser->call.length != DAMAT_UNKNOWN) edit->right = damat_right_sums(parser, -1, path->step);
    edit->before = before, edit->after = after;
  }
  if (path->array >= 0 && !edit->changed_in_element)
    edit->right_in_element = damat_right_sums(parser, path->array, path->step);
  edit->changed = edit->changed_in_element = 1;
  if (damat_is_null_mutant()) {
    edit->resizes |= resizes || (path->may_resize && damat_growth_for(parser, path->step, element, after));
  } else if (resizes) {
    edit->broken = !damat_resize(parser, path->step, (uint32_t)after, edit->capacity);
  } else if (path->may_resize) {
    edit->broken = !damat_write_value(parser, path->step, element, after, edit->capacity);
  } else {
    damat_flip_bits(parser, path->step, element, before ^ after);
  }
}

/* Returns whether the message has changed and can be used. It can be broken only if the edit has a capacity.
 */
static inline int damat_apply_edit(damat_parser *parser, damat_edit *edit) {
  uint32_t shape = parser->shape;
  edit->act = damat_change_target;
  damat_visit_all_targets(parser, edit);
  if (!edit->changed || edit->broken) return 0;
  if (edit->right) damat_repair_sums(parser, edit->right);
  if (edit->path->element != DAMAT_WHOLE) return 1;
  /* A count may also decide which fields follow, or be that of another array too. */
  edit->broken =
      damat_parse(parser) || (parser->steps[edit->path->step].kind != DAMAT_GROUP && parser->shape != shape);
  return !edit->broken;
}

/* Lets the parser go on with a copy that has room to grow. Returns that room, or 0 if there is no such copy.
 */
static inline size_t damat_move_to_spare(damat_parser *parser, const damat_pending *pending) {
  unsigned char *spare = pending ? damat_spare_of(&pending->spare) : NULL;
  if (!pending || parser->call.room > pending->spare.capacity) return 0;
  if (spare != parser->call.bytes) damat_copy(spare, parser->call.bytes, parser->call.room);
  parser->call.bytes = spare;
  return pending->spare.capacity;
}

/* Puts an edited copy of the same size in the message's place. */
static inline void damat_move_back(const damat_parser *parser, const damat_call *call) {
  if (parser->call.bytes == call->bytes || !call->room) return;
  damat_touch(call->bytes, call->bytes + call->room - 1, 1);
  damat_copy(call->bytes, parser->call.bytes, call->room);
}
