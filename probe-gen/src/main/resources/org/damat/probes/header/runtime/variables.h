/* The variables that the launcher sets for a test. A process that lacks DAMAT_RECORD, as under env -i or
   sudo, takes them from the nearest ancestor that has it, or else from the leader of its session. */

/* <unistd.h> would claim names that embedded code often has for itself: read, write, link, sleep. */
typedef struct {
  char *start;
  size_t length;
} damat_span;

extern int damat_close(int) __asm__("close");
extern long damat_readv(int, const damat_span *, int) __asm__("readv");

/* A sandbox always has the record here, which serves a daemon that has no such ancestor. */
#define DAMAT_SANDBOX_VARIABLES "DAMAT_RECORD=/run/damat/record\0"

enum { DAMAT_ENVIRONMENT_BYTES = 1 << 22, DAMAT_MOST_ANCESTORS = 100 };
enum { DAMAT_PARENT = 1, DAMAT_SESSION = 3 }; /* words behind the name in /proc/PID/stat */

/* Reads /proc/PID/NAME, and ends it with two NULs. Process 0 is this one. */
static inline void damat_read_about(unsigned long process, const char *name, char *text, size_t size) {
  char path[48] = "/proc/self", *end = path + (process ? 6 : 10);
  damat_span rest = {text, size - 2};
  unsigned long unit = 1;
  while (unit <= process / 10) unit *= 10;
  for (; process && unit; unit /= 10) *end++ = (char)('0' + process / unit % 10);
  *end++ = '/';
  damat_copy(end, name, __builtin_strlen(name) + 1);
  int descriptor = open(path, O_RDONLY);
  for (long got; descriptor >= 0 && (got = damat_readv(descriptor, &rest, 1)) > 0;) {
    rest.start += got, rest.length -= (size_t)got;
  }
  if (descriptor >= 0) damat_close(descriptor);
  rest.start[0] = rest.start[1] = '\0';
}

/* The number of a process's parent or session leader; 0 if there is none. */
static inline unsigned long damat_relative_of(unsigned long process, int word) {
  char status[128];
  damat_read_about(process, "stat", status, sizeof status);
  const char *next = __builtin_strrchr(status, ')');
  for (; next && word >= 0; word--) next = __builtin_strchr(next + 1, ' ');
  return next ? strtoul(next, NULL, 10) : 0;
}

/* Among texts of the form NAME=value, of which the last is empty. */
static inline const char *damat_look_up(const char *variables, const char *name) {
  size_t length = __builtin_strlen(name);
  for (; *variables; variables += __builtin_strlen(variables) + 1) {
    if (!__builtin_strncmp(variables, name, length) && variables[length] == '=')
      return variables + length + 1;
  }
  return NULL;
}

static inline int damat_is_of_a_test(unsigned long process, char *variables) {
  if (process) damat_read_about(process, "environ", variables, DAMAT_ENVIRONMENT_BYTES);
  return process && damat_look_up(variables, "DAMAT_RECORD");
}

DAMAT_RARE const char *damat_inherit(void) {
  /* Strict C99 has no MAP_ANONYMOUS. Only the pages that are filled take memory. */
  int zeros = open("/dev/zero", O_RDONLY);
  void *variables = mmap(NULL, DAMAT_ENVIRONMENT_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE, zeros, 0);
  unsigned long ancestor = 0;
  if (zeros >= 0) damat_close(zeros);
  if (variables == MAP_FAILED) return DAMAT_SANDBOX_VARIABLES;
  for (int step = 0; step < DAMAT_MOST_ANCESTORS && (ancestor = damat_relative_of(ancestor, DAMAT_PARENT));
       step++) {
    if (damat_is_of_a_test(ancestor, (char *)variables)) return (char *)variables;
  }
  if (damat_is_of_a_test(damat_relative_of(0, DAMAT_SESSION), (char *)variables)) return (char *)variables;
  munmap(variables, DAMAT_ENVIRONMENT_BYTES);
  return DAMAT_SANDBOX_VARIABLES;
}

static inline int damat_has_own_variables(void) {
  return getenv("DAMAT_RECORD") != NULL;
}

DAMAT_RARE const char *damat_variable(const char *name) {
  const char *own = getenv(name), *inherited = DAMAT_ACQUIRE(DAMAT_PROCESS.inherited);
  int saved = errno;
  if (own || damat_has_own_variables()) return own;
  if (!inherited) DAMAT_RELEASE(DAMAT_PROCESS.inherited, inherited = damat_inherit());
  errno = saved;
  return damat_look_up(inherited, name);
}
