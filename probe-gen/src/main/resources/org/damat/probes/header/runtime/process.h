/* How the probes of a Linux process learn their mutant and find the record. */

/* Each source file starts by itself, so that one left from another build is found out. */
static struct {
  uint32_t mode, mutant;
  uint64_t seed;
  damat_record *record;
  const char *faults;
} damat_unit;

#define damat_faults() DAMAT_LOAD(damat_unit.faults)

#define DAMAT_ACTIVE_SEED DAMAT_LOAD_WIDE(damat_unit.seed)

static inline uint64_t damat_setting(const char *name, uint64_t otherwise) {
  const char *text = getenv(name);
  char *end = NULL;
  uint64_t number = text ? strtoull(text, &end, 10) : 0;
  return text && *text && !*end ? number : otherwise;
}

DAMAT_RARE damat_record *damat_map_record(void) {
  const char *path = damat_variable("DAMAT_RECORD");
  int descriptor = path ? open(path, O_RDWR) : -1;
  damat_record *record, *earlier = NULL;
  void *mapped = MAP_FAILED;
  struct stat status;
  if (descriptor < 0) return NULL;
  if (!fstat(descriptor, &status) && (size_t)status.st_size >= offsetof(damat_record, calls)) {
    mapped = mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  }
  damat_close(descriptor);
  if (mapped == MAP_FAILED) return NULL;
  record = (damat_record *)mapped;
  if (DAMAT_GET(record->magic) == DAMAT_RECORD_MAGIC &&
      __atomic_compare_exchange_n(&DAMAT_PROCESS.link, &earlier, record, 0, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE)) {
    return record;
  }
  munmap(mapped, (size_t)status.st_size);
  return earlier;
}

static inline damat_record *damat_linked_record(void) {
  damat_record *record = DAMAT_ACQUIRE(DAMAT_PROCESS.link);
  return record ? record : damat_map_record();
}

/* The record of a process that has lost its variables, if it is for these fault models. Only a record names
   that process's mutant, so nothing is mutated outside a test. */
static inline damat_record *damat_inherited_record(void) {
  damat_record *record = damat_has_own_variables() ? NULL : damat_linked_record();
  return record && DAMAT_GET(record->expected.table) == DAMAT_TABLE_HASH ? record : NULL;
}

static inline uint64_t damat_selected(void) {
  damat_record *record = damat_inherited_record();
  return damat_setting("DAMAT_MUTANT", record ? DAMAT_GET(record->expected.mutant) : UINT64_MAX);
}

/* Says who we are. Returns whether the launcher expects us, and so whether the layout is ours. */
static inline int damat_sign_in(damat_record *record, int64_t mutant) {
  uint64_t build = DAMAT_BUILD_ID;
  if (DAMAT_GET(record->expected.table) == DAMAT_TABLE_HASH &&
      DAMAT_GET(record->expected.mutant) == (uint64_t)mutant &&
      (DAMAT_GET(record->expected.build) == build || !build)) {
    DAMAT_PUT(*(build ? &record->stamped : &record->unstamped), 1);
    return 1;
  }
  DAMAT_PUT(record->other_identity.table, DAMAT_TABLE_HASH);
  DAMAT_PUT(record->other_identity.build, build);
  DAMAT_PUT(record->other_identity.mutant, (uint64_t)mutant);
  DAMAT_PUT(record->other_identities, 1);
  return 0;
}

/* Returns whether a launcher listens. */
static inline int damat_connect(int32_t mutant) {
  damat_record *record = damat_linked_record(), *inherited = damat_inherited_record();
  if (record && !damat_sign_in(record, mutant)) record = NULL;
  DAMAT_STORE_WIDE(damat_unit.seed,
                   damat_mix(damat_setting("DAMAT_SEED", inherited ? DAMAT_GET(inherited->seed) : 0)));
  DAMAT_STORE(damat_unit.record, record);
#ifdef DAMAT_FUZZ_BYTES
  DAMAT_STORE(damat_unit.faults, record ? damat_variable("DAMAT_FAULTS") : NULL);
#endif
  return record != NULL;
}
