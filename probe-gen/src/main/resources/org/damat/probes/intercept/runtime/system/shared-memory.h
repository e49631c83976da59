/* Memory and locks that a process shares with those that it forks, so that the state of a stream follows its
   descriptor. Nothing here calls malloc, since a wrapper may run in a signal handler. */

enum {
  DAMAT_SIZE_CLASS_COUNT = 32,
  DAMAT_MIN_BLOCK_SIZE = 64,
  DAMAT_BUCKET_COUNT = 4096,
  DAMAT_STREAM_LOCK_COUNT = 256,
  DAMAT_ARENA_STEP = 1 << 20,
  DAMAT_LOCK_TIMEOUT_MILLIS = 2000
};

struct damat_stream;

/* The start of the arena. Blocks follow it. */
typedef struct {
  int lock; /* for all the other members but stream_locks */
  int stream_locks[DAMAT_STREAM_LOCK_COUNT];
  size_t capacity, used_size;
  size_t stream_count;
  void *free_blocks[DAMAT_SIZE_CLASS_COUNT];
  struct damat_stream *idle_streams, *buckets[DAMAT_BUCKET_COUNT];
} damat_arena;

static struct {
  damat_arena *arena;
  size_t accessible_size; /* the rest has no access, so that mlockall does not populate it */
  uint64_t fork_number;   /* differs between all processes that share the arena */
  int is_forked;          /* whether another process may have the same descriptors */
  pid_t process_id;       /* differs from getpid() in the child of vfork */
} damat_sharing;

static DAMAT_THREAD_LOCAL int damat_holds_arena_lock;

static inline int64_t damat_get_nanos(clockid_t clock) {
  struct timespec time = {0, 0};
  clock_gettime(clock, &time);
  return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static inline int64_t damat_get_millis(void) {
  return damat_get_nanos(CLOCK_MONOTONIC) / 1000000;
}

/* A system call, since the C library's functions may be wrapped and are cancellation points. */
static void damat_sleep_micros(long micros) {
  long time[2] = {0, 1000 * micros};
  syscall(SYS_ppoll, NULL, 0, time, NULL, 0);
}

/* A lock that is held for longer than the timeout is taken over, since its holder may have been killed. */
static void damat_acquire_lock(int *lock) {
  int64_t start = 0;
  for (int attempt = 0; !DAMAT_CLAIM(*lock); attempt++) {
    if (!attempt) start = damat_get_millis();
    if (damat_get_millis() - start > DAMAT_LOCK_TIMEOUT_MILLIS) return;
    attempt < 100 ? (void)sched_yield() : damat_sleep_micros(50);
  }
}

static inline void damat_release_lock(int *lock) {
  DAMAT_RELEASE(*lock, 0);
}

/* To continue without the bytes would corrupt the stream, and could count as a kill. */
static void damat_abort_without_memory(void) {
  static const char text[] = "damat: the intercepting library is out of memory\n";
  syscall(SYS_write, 2, text, sizeof text - 1);
  damat_set_mark();
  abort();
}

DAMAT_RARE damat_arena *damat_map_arena(void) {
  size_t capacity = (size_t)1 << (DAMAT_64_BIT ? 32 : 28);
  damat_arena *arena, *existing = NULL;
  struct rlimit limit;
  void *mapped;
  while (!getrlimit(RLIMIT_AS, &limit) && capacity > limit.rlim_cur / 8 && capacity > DAMAT_ARENA_STEP)
    capacity /= 2;
  while ((mapped = mmap(NULL, capacity, PROT_NONE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) ==
         MAP_FAILED) {
    if ((capacity /= 2) < DAMAT_ARENA_STEP) return NULL;
  }
  madvise(mapped, capacity, MADV_DONTDUMP);
  if (mprotect(mapped, DAMAT_ARENA_STEP, PROT_READ | PROT_WRITE)) return munmap(mapped, capacity), existing;
  arena = (damat_arena *)mapped;
  arena->capacity = capacity;
  arena->used_size = (sizeof *arena / DAMAT_MIN_BLOCK_SIZE + 1) * DAMAT_MIN_BLOCK_SIZE;
  if (__atomic_compare_exchange_n(&damat_sharing.arena, &existing, arena, 0, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE))
    return arena;
  munmap(mapped, capacity);
  return existing;
}

static inline damat_arena *damat_get_arena(void) {
  damat_arena *arena = DAMAT_ACQUIRE(damat_sharing.arena);
  if (!arena && !(arena = damat_map_arena())) damat_abort_without_memory();
  return arena;
}

/* Another process may have allocated blocks since this one last held the lock. */
static inline int damat_make_blocks_accessible(damat_arena *arena) {
  size_t size = (arena->used_size + DAMAT_ARENA_STEP - 1) / DAMAT_ARENA_STEP * DAMAT_ARENA_STEP;
  if (size <= damat_sharing.accessible_size) return 1;
  if (size > arena->capacity || mprotect(arena, size, PROT_READ | PROT_WRITE)) return 0;
  damat_sharing.accessible_size = size;
  return 1;
}

static damat_arena *damat_lock_arena(void) {
  damat_arena *arena = damat_get_arena();
  damat_holds_arena_lock = 1;
  damat_acquire_lock(&arena->lock);
  if (!damat_make_blocks_accessible(arena)) damat_abort_without_memory();
  return arena;
}

static inline void damat_unlock_arena(damat_arena *arena) {
  damat_release_lock(&arena->lock);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  damat_holds_arena_lock = 0;
}

static inline int damat_get_size_class(size_t size) {
  int size_class = 0;
  while (size_class < DAMAT_SIZE_CLASS_COUNT - 1 && (uint64_t)DAMAT_MIN_BLOCK_SIZE << size_class < size)
    size_class++;
  return size_class;
}

/* Rounds `size` up to that of the block. */
static void *damat_allocate_block(size_t *size) {
  damat_arena *arena = damat_lock_arena();
  int size_class = damat_get_size_class(*size);
  void *block = arena->free_blocks[size_class];
  if (*size > arena->capacity) damat_abort_without_memory();
  *size = (size_t)DAMAT_MIN_BLOCK_SIZE << size_class;
  if (block) {
    arena->free_blocks[size_class] = *(void **)block;
  } else {
    block = (char *)arena + arena->used_size;
    arena->used_size += *size;
    if (!damat_make_blocks_accessible(arena)) damat_abort_without_memory();
  }
  damat_unlock_arena(arena);
  return block;
}

static void damat_free_block(void *block, size_t size) {
  damat_arena *arena = damat_lock_arena();
  void **free_blocks = &arena->free_blocks[damat_get_size_class(size)];
  *(void **)block = *free_blocks;
  *free_blocks = block;
  damat_unlock_arena(arena);
}

static void damat_prepare_fork(void) {
  int saved_errno = errno;
  if (!DAMAT_ACQUIRE(damat_sharing.arena) && damat_may_have_active_rows()) damat_map_arena();
  DAMAT_STORE(damat_sharing.is_forked, 1);
  errno = saved_errno;
}

static void damat_enter_child(void) {
  damat_sharing.process_id = getpid();
  damat_sharing.fork_number = damat_mix(damat_sharing.fork_number + (uint64_t)damat_sharing.process_id);
}

__attribute__((__constructor__)) static void damat_register_fork_handlers(void) {
  damat_sharing.process_id = getpid();
  pthread_atfork(damat_prepare_fork, NULL, damat_enter_child);
}
