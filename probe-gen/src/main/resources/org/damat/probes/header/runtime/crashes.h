/* While fuzzing, a process tells of its own crash, since a make or ctest above it would hide the signal. */

/* <signal.h> declares too little in a strict C99 build, and all of <unistd.h> in a C++ one. So the C
   library's types and numbers are restated here, for the processors on which they are these. */
#if defined(__x86_64__) || defined(__i386__) || defined(__arm__) || defined(__aarch64__) || \
    defined(__powerpc__) || defined(__riscv)
typedef struct {
  void (*handler)(int, void *, void *);
  unsigned long blocked[128 / sizeof(long)];
  int flags;
  void *restorer;
} damat_disposition;

typedef struct {
  void *start;
  int flags;
  size_t size;
} damat_stack;

enum {
  DAMAT_WITH_CONTEXT = 4,
  DAMAT_ON_SPARE_STACK = 0x08000000,
  DAMAT_NO_SPARE_STACK = 2,
  DAMAT_ANONYMOUS = 0x20
};

extern int damat_sigaction(int, const damat_disposition *, damat_disposition *) __asm__("sigaction");
extern int damat_sigaltstack(const damat_stack *, damat_stack *) __asm__("sigaltstack");
extern int damat_send_to_self(int) __asm__("raise");
extern long damat_readlink(const char *, char *, size_t) __asm__("readlink");
extern void damat_address_sanitizer(void) __asm__("__asan_init") __attribute__((__weak__));

static const int damat_signals[] = {6, 4, 11, 7, 8}; /* ABRT, ILL, SEGV, BUS, FPE */
static damat_disposition damat_earlier[5];

#ifdef __GLIBC__
typedef struct {
  const char *file;
  const unsigned char *base;
  const void *unused[2];
} damat_module;

extern int damat_backtrace(void **, int) __asm__("backtrace");
extern int damat_dladdr(const void *, damat_module *) __asm__("dladdr") __attribute__((__weak__));
extern int damat_print(int, const char *, ...) __asm__("dprintf");

/* A failed assertion also ends in abort, and is no crash. */
void damat_assert_fail(const char *, const char *, unsigned, const char *) __asm__("__assert_fail");
__attribute__((__weak__)) void damat_assert_fail(const char *what, const char *file, unsigned number,
                                                 const char *function) {
  damat_line line;
  damat_begin_line(&line, 'A');
  damat_end_line(&line);
  damat_print(2, "%s:%u: %s: Assertion `%s' failed.\n", file, number, function, what);
  abort();
}

/* As addr2line wants it: a file, and an address that is absolute only in a fixed executable. */
static inline void damat_tell_frame(void *frame, int is_a_return) {
  char program[1024];
  long length = damat_readlink("/proc/self/exe", program, sizeof program - 1);
  damat_module module = {"", NULL, {NULL, NULL}};
  damat_line line;
  program[length > 0 ? length : 0] = '\0';
  if (damat_dladdr) damat_dladdr(frame, &module);
  if (module.base && module.base[16] + module.base[17] == 2) module.base = NULL;
  damat_begin_line(&line, 'K');
  damat_put_number(&line, (uintptr_t)frame - (uintptr_t)module.base - (uintptr_t)is_a_return);
  damat_put_bytes(&line, __builtin_strstr(module.file, ".so") ? module.file : program, DAMAT_UNKNOWN);
  damat_end_line(&line);
}
#else
#define damat_backtrace(frames, most) ((void)(frames), 0)
#define damat_tell_frame(frame, is_a_return) ((void)(frame))
#endif

/* A call through a wild pointer leaves no frame to unwind from. The trace then starts at that call. */
static inline void damat_undo_wild_call(void *context) {
#if defined(__GLIBC__) && defined(__x86_64__) && DAMAT_64_BIT
  uintptr_t *stack = (uintptr_t *)context + 20, *counter = stack + 1;
  damat_module module;
  if (damat_dladdr && damat_dladdr(damat_signals, &module) && !damat_dladdr((void *)*counter, &module)) {
    *counter = *(uintptr_t *)*stack - 1;
    *stack += sizeof *stack;
  }
#endif
  (void)context;
}

/* The signal then takes the course that it would have taken. */
DAMAT_RARE void damat_on_crash(int number, void *unused, void *context) {
  void *frames[24];
  damat_line line;
  for (int at = 0; at < 5; at++) {
    if (damat_signals[at] != number) continue;
    damat_sigaction(number, &damat_earlier[at], NULL);
    damat_earlier[at].handler = NULL; /* the default, should that one hand the signal back */
  }
  damat_begin_line(&line, 'X');
  damat_put_number(&line, (uint64_t)number);
  damat_end_line(&line);
  (void)unused;
  damat_undo_wild_call(context);
  /* Behind this handler and the way back from it. One at a time, since a smashed frame ends the process. */
  for (int at = 2; at < 24 && damat_backtrace(frames, at + 1) > at; at++)
    damat_tell_frame(frames[at], at > 2);
  damat_send_to_self(number);
}

/* A stack that has overflowed leaves the handler no room, so each thread that calls a probe gets another. */
static inline void damat_watch_this_thread(void) {
  static __thread int watched;
  int saved = errno;
  damat_stack spare = {NULL, 0, 1 << 17}, found;
  if (!watched && !damat_sigaltstack(NULL, &found) && found.flags == DAMAT_NO_SPARE_STACK) {
    spare.start = mmap(NULL, spare.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | DAMAT_ANONYMOUS, -1, 0);
    if (spare.start != MAP_FAILED) damat_sigaltstack(&spare, NULL);
  }
  watched = 1;
  errno = saved;
}

static inline void damat_set_handlers(void) {
  static damat_disposition ours;
  damat_disposition found;
  void *frame;
  (void)damat_backtrace(&frame, 1); /* its first call loads a library, which a handler must not */
  ours.handler = damat_on_crash, ours.flags = DAMAT_WITH_CONTEXT | DAMAT_ON_SPARE_STACK;
  /* AddressSanitizer gives a better report of the last three. */
  for (int at = 0; at < (damat_address_sanitizer ? 2 : 5); at++) {
    if (!damat_sigaction(damat_signals[at], &ours, &found) && found.handler != damat_on_crash)
      damat_earlier[at] = found;
  }
}

/* At the first probe, and so in front of any handler that the program has set by then. */
static inline void damat_watch_for_crashes(void) {
  if (DAMAT_CLAIM(DAMAT_PROCESS.watched)) damat_set_handlers();
}
#else
#define damat_set_handlers() ((void)0)
#define damat_watch_for_crashes() ((void)0)
#define damat_watch_this_thread() ((void)0)
#endif
