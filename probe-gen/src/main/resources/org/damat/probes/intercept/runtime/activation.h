/* Which rows apply to this process, and what the active mutant can do to a message. */

static char damat_executable_path[4096];
static const char *damat_program_name;
static int damat_is_system_tool;

static inline const char *damat_get_file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

/* The tools that start a test and check its results are not under test: a cmp that read a mutated file would
   kill the mutant. */
__attribute__((__constructor__)) static void damat_identify_program(void) {
  static const char *const directories[] = {"/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/"};
  static const char *const tools[] = {"sh",    "bash",  "dash",  "zsh",  "make",
                                      "gmake", "ninja", "cmake", "ctest"};
  int saved_errno = errno;
  ssize_t length = readlink("/proc/self/exe", damat_executable_path, sizeof damat_executable_path - 1);
  const char *name = length > 0 ? damat_get_file_name(damat_executable_path) : "";
  for (size_t index = 0; index < sizeof directories / sizeof *directories; index++)
    damat_is_system_tool |= !strncmp(damat_executable_path, directories[index], strlen(directories[index]));
  for (size_t index = 0; index < sizeof tools / sizeof *tools; index++)
    damat_is_system_tool |= !strcmp(name, tools[index]);
  DAMAT_RELEASE(damat_program_name, name);
#ifdef DAMAT_FUZZES
  /* The process that crashes is often the receiver, whose calls are not probed. */
  if (!damat_is_system_tool && damat_variable("DAMAT_FAULTS"))
    damat_set_handlers(), damat_watch_this_thread();
#endif
  errno = saved_errno;
}

static int damat_matches_program(const damat_interception *row) {
  /* A library's constructor may call a wrapper before our constructor has run. */
  if (!DAMAT_ACQUIRE(damat_program_name)) damat_identify_program();
  if (!*row->program) return !damat_is_system_tool;
  return !strcmp(row->program, damat_program_name) || !strcmp(row->program, program_invocation_short_name);
}

static void damat_report_excluded_program(void) {
  static int is_reported;
  if (DAMAT_CLAIM(is_reported)) damat_report_unprobed_program('E', damat_program_name);
}

static int damat_has_active_model(const damat_interception *row) {
#ifdef DAMAT_STEPS
  for (uint32_t index = 0; row->models && index < row->models->count; index++) {
    if (damat_concerns(row->models->choices[index].model)) return 1;
  }
#endif
  return damat_concerns(row->model);
}

/* They are set at the first call that a row matches. Until then the process has not reached a probe. */
static struct {
  int is_known;
  damat_row_set rows; /* of this program, and with a model that is observed or mutated */
  int is_inactive[2]; /* by direction: whether no row of a standard function is among them */
} damat_activation;

/* It is incremented to make all that is cached about descriptors invalid. */
static uint32_t damat_table_version;

DAMAT_RARE void damat_activate_rows(void) {
  damat_row_set rows;
  int is_active[2] = {0, 0};
  damat_clear_rows(&rows);
  (void)damat_mode();
  for (size_t index = 0; index < DAMAT_ROW_COUNT; index++) {
    const damat_interception *row = &damat_interceptions[index];
    if (!damat_matches_program(row) || !damat_has_active_model(row)) continue;
    damat_add_row(&rows, index);
    is_active[row->direction] |= row->function != DAMAT_CUSTOM;
  }
  damat_activation.rows = rows;
  DAMAT_STORE(damat_activation.is_inactive[DAMAT_SENDING], !is_active[DAMAT_SENDING]);
  DAMAT_STORE(damat_activation.is_inactive[DAMAT_RECEIVING], !is_active[DAMAT_RECEIVING]);
  DAMAT_RELEASE(damat_activation.is_known, 1);
  DAMAT_COUNT(damat_table_version);
}

/* Whether any row is active, or may turn out to be. */
static int damat_may_have_active_rows(void) {
  if (DAMAT_ACQUIRE(damat_activation.is_known)) return damat_has_rows(&damat_activation.rows);
  for (size_t index = 0; index < DAMAT_ROW_COUNT; index++) {
    if (damat_matches_program(&damat_interceptions[index])) return 1;
  }
  return 0;
}

static inline int damat_is_row_active(size_t index) {
  if (!DAMAT_ACQUIRE(damat_activation.is_known)) damat_activate_rows();
  return damat_has_row(&damat_activation.rows, index);
}

static inline int damat_is_fuzzed(void) {
#ifdef DAMAT_FUZZES
  return damat_is_fuzzing();
#else
  return 0;
#endif
}

/* NULL while observing or fuzzing. */
static inline const damat_mutant *damat_get_mutant(void) {
  uint32_t mode = damat_mode();
  return mode == DAMAT_OBSERVING || mode == DAMAT_IDLE || damat_is_fuzzed() ? NULL : damat_active_mutant();
}

static inline int damat_is_action(int action) {
  const damat_mutant *mutant = damat_get_mutant();
  return mutant && mutant->action == action;
}

/* Whether a message may vanish, or lose its end. */
static inline int damat_may_remove_messages(void) {
  return damat_is_fuzzed() || (damat_is_action(DAMAT_COPIES) && !damat_get_mutant()->first) ||
         damat_is_action(DAMAT_CUT) || damat_is_action(DAMAT_REORDER);
}

static inline int damat_may_change_size(void) {
  const damat_mutant *mutant = damat_get_mutant();
  if (!mutant) return damat_is_fuzzed();
#ifdef DAMAT_STEPS
  const damat_field *field = &damat_items[mutant->item].field;
  if (DAMAT_IS_NAMED(field)) return damat_paths[field->index].may_resize;
#endif
  return mutant->action >= DAMAT_COPIES && mutant->action != DAMAT_DELAY;
}

/* Whether input may give no output, so that a descriptor that the kernel calls readable is not. */
static inline int damat_may_remove_bytes(void) {
  return damat_may_remove_messages() ||
         (damat_may_change_size() && !damat_is_action(DAMAT_COPIES) && !damat_is_action(DAMAT_EXTEND));
}
