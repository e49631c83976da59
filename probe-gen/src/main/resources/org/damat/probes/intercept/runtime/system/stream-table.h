/* The streams that are in the middle of a message, by connection and direction. A call checks its stream out
   and holds no lock while it blocks. A concurrent call then gets a new stream, which starts at a message
   boundary. */

enum { DAMAT_MAX_IDLE_CAPACITY = 1 << 20 };

static inline size_t damat_hash_file(uint64_t device, uint64_t inode) {
  return (size_t)damat_mix(device * 31 + inode);
}

static inline damat_stream_key damat_create_key(uint64_t device, uint64_t inode, int direction,
                                                uint64_t variant) {
  const damat_stream_key key = {device, inode, variant << 1 | (uint64_t)direction};
  return key;
}

static damat_stream *damat_unlink_stream(damat_arena *arena, const damat_stream_key *key) {
  damat_stream **link = &arena->buckets[damat_hash_file(key->device, key->inode) % DAMAT_BUCKET_COUNT],
               *stream;
  while (*link && memcmp(&(*link)->key, key, sizeof *key)) link = &(*link)->next;
  if ((stream = *link)) *link = stream->next, arena->stream_count--;
  return stream;
}

/* With a NULL key, the stream only serves as scratch memory. */
static damat_stream *damat_check_out_stream(const damat_stream_key *key) {
  damat_arena *arena = damat_lock_arena();
  damat_stream *stream = key ? damat_unlink_stream(arena, key) : NULL;
  size_t size = sizeof *stream;
  if (!stream && (stream = arena->idle_streams)) arena->idle_streams = stream->next;
  damat_unlock_arena(arena);
  if (!stream) stream = (damat_stream *)memset(damat_allocate_block(&size), 0, sizeof *stream);
  if (key) stream->key = *key;
  stream->fork_number = damat_sharing.fork_number;
  return stream;
}

static void damat_recycle_stream(damat_stream *stream) {
  damat_buffer *buffers[] = {&stream->input,           &stream->output,  &stream->segments,  &stream->message,
                             &stream->released_output, &stream->scratch, &stream->call_bytes};
  damat_reset_stream(stream);
  for (size_t index = 0; index < sizeof buffers / sizeof *buffers; index++) {
    if (buffers[index]->capacity > DAMAT_MAX_IDLE_CAPACITY) damat_free_buffer(buffers[index]);
  }
  damat_arena *arena = damat_lock_arena();
  stream->next = arena->idle_streams, arena->idle_streams = stream;
  damat_unlock_arena(arena);
}

static void damat_check_in_stream(damat_stream *stream) {
  damat_stream *obsolete = stream;
  if (!damat_is_stream_idle(stream)) {
    damat_arena *arena = damat_lock_arena();
    damat_stream **bucket =
        &arena->buckets[damat_hash_file(stream->key.device, stream->key.inode) % DAMAT_BUCKET_COUNT];
    obsolete = damat_unlink_stream(arena, &stream->key);
    stream->next = *bucket, *bucket = stream, arena->stream_count++;
    damat_unlock_arena(arena);
    /* Two concurrent calls have each ended in the middle of a message. */
    if (obsolete) damat_report_obstacle(DAMAT_OBSTACLE_BYPASSED), damat_restart_stream(obsolete);
  }
  if (obsolete) damat_recycle_stream(obsolete);
}

/* For a call that looks at input and then consumes it. Nothing blocks while it holds this lock. */
static inline int *damat_lock_stream(const damat_stream_key *key) {
  int *lock =
      &damat_get_arena()->stream_locks[damat_hash_file(key->device, key->inode) % DAMAT_STREAM_LOCK_COUNT];
  damat_acquire_lock(lock);
  return lock;
}

/* A signal handler that has interrupted the table's own code cannot use it. */
static inline int damat_can_use_streams(void) {
  if (damat_holds_arena_lock) damat_report_obstacle(DAMAT_OBSTACLE_BYPASSED);
  return !damat_holds_arena_lock;
}

static inline int damat_has_stored_streams(void) {
  damat_arena *arena = DAMAT_ACQUIRE(damat_sharing.arena);
  return arena && DAMAT_LOAD(arena->stream_count) && !damat_holds_arena_lock;
}

static inline void damat_remove_streams(uint64_t device, uint64_t inode, int direction) {
  for (;;) {
    damat_arena *arena = damat_lock_arena();
    damat_stream *stream = arena->buckets[damat_hash_file(device, inode) % DAMAT_BUCKET_COUNT];
    while (stream && (stream->key.device != device || stream->key.inode != inode ||
                      (int)(stream->key.tag & 1) != direction))
      stream = stream->next;
    if (stream) damat_unlink_stream(arena, &stream->key);
    damat_unlock_arena(arena);
    if (!stream) return;
    damat_recycle_stream(stream);
  }
}
