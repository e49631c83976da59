/* A struct's probe copies the members into a buffer, and copies back the one that was changed. It is a macro
   because it does not know the struct's type. */

#define DAMAT_FROM_INTEGER(member) (uint64_t)(int64_t)(member)
#define DAMAT_FROM_FLOAT(member) damat_encode(32, (double)(member))
#define DAMAT_FROM_DOUBLE(member) damat_encode(64, (double)(member))
#define DAMAT_TO_INTEGER(raw) (int64_t)(raw)
#define DAMAT_TO_FLOAT(raw) damat_float(raw)
#define DAMAT_TO_DOUBLE(raw) damat_decode(64, raw)

/* C++ needs a cast for an enum; C has no name for the type of a bit-field. */
#ifdef __cplusplus
#define DAMAT_ASSIGN(member, what) member = (__typeof__(member))(what)
#else
#define DAMAT_ASSIGN(member, what) member = what
#endif

/* A cast between an integer and a float would corrupt the value in a way that no row describes. */
#ifdef __cplusplus
extern "C++" {
template <class Other>
char damat_wide_if_real(Other);
double damat_wide_if_real(float);
double damat_wide_if_real(double);
double damat_wide_if_real(long double);
}
#define DAMAT_IS_REAL(what) (sizeof damat_wide_if_real(what) > 1)
#else
#define DAMAT_IS_REAL(what) (__builtin_classify_type(what) == __builtin_classify_type(0.0))
#endif
#define DAMAT_REQUIRE_TYPE(conversion, member)                                          \
  typedef char damat_a_float_member_needs_Type_FLOAT_or_DOUBLE_and_no_other_may_have_it \
      [DAMAT_IS_REAL(member) == DAMAT_IS_REAL(DAMAT_TO_##conversion(0)) ? 1 : -1]       \
      __attribute__((__unused__))

#define DAMAT_COPY_OUT_TARGET(number, conversion, path) DAMAT_FROM_##conversion(damat_struct->path),
#define DAMAT_COPY_OUT_CONDITION DAMAT_COPY_OUT_TARGET
#define DAMAT_COPY_BACK_CONDITION(number, conversion, path)
#define DAMAT_COPY_BACK_TARGET(number, conversion, path)                            \
  if (damat_is_changed(&damat_change, number)) {                                    \
    DAMAT_REQUIRE_TYPE(conversion, damat_struct->path);                             \
    DAMAT_ASSIGN(damat_struct->path, DAMAT_TO_##conversion(damat_members[number])); \
    damat_members[number] = DAMAT_FROM_##conversion(damat_struct->path);            \
  }

static inline int damat_is_changed(const damat_pending *change, int32_t member) {
#ifdef DAMAT_FUZZES
  if (damat_is_fuzzing()) return change->before >> member % 64 & 1;
#endif
  return damat_items[change->mutant->item].field.index == member;
}

/* A sum wraps in the member's width, so what it now holds decides whether there was one. */
static inline void damat_read_back(const damat_pending *change, const uint64_t *members, const char *file,
                                   int line) {
  const damat_field *field = &damat_items[change->mutant->item].field;
  uint64_t after = damat_read(field, (const unsigned char *)&members[field->index]);
  if (after != change->before || damat_is_null_mutant()) damat_applied(change->before, after, file, line);
}

/* It starts the probes, since the members are read before damat_visit. */
static inline int damat_is_probed(uint32_t model) {
  (void)damat_mode();
  return damat_concerns(model);
}

/* A bit-field has no address to touch, so the mark is held while the members are copied. The barriers keep
   the compiler from moving the copies out. */
static inline volatile unsigned char *damat_enter_struct(uintptr_t access_key) {
  volatile unsigned char *mark = damat_begin_access(access_key);
  __asm__ __volatile__("" : : : "memory");
  return mark;
}

static inline void damat_leave_struct(volatile unsigned char *mark, uintptr_t access_key,
                                      const uint64_t *members) {
  __asm__ __volatile__("" : : "r"(members) : "memory");
  damat_end_access(mark, access_key);
}

#define DAMAT_STRUCT_KEY(writes) \
  damat_get_access_key((uintptr_t)damat_struct, (uintptr_t)damat_struct + sizeof *damat_struct - 1, writes)

#define DAMAT_STRUCT_PROBE(model, members, needs, pointer)                                                \
  do {                                                                                                    \
    DAMAT_QUIET                                                                                           \
    DAMAT_IGNORE("-Wconversion")                                                                          \
    DAMAT_IGNORE("-Wsign-conversion")                                                                     \
    DAMAT_IGNORE("-Wignored-qualifiers")                                                                  \
    DAMAT_IGNORE("-Wfloat-conversion")                                                                    \
    __typeof__(&*(pointer)) damat_struct = &*(pointer);                                                   \
    DAMAT_REQUIRE_WRITABLE(damat_struct);                                                                 \
    needs(damat_struct);                                                                                  \
    if (damat_is_probed(model)) {                                                                         \
      volatile unsigned char *damat_mark = damat_enter_struct(DAMAT_STRUCT_KEY(0));                       \
      uint64_t damat_members[] = {members(DAMAT_COPY_OUT)};                                               \
      damat_leave_struct(damat_mark, DAMAT_STRUCT_KEY(0), damat_members);                                 \
      damat_pending damat_change;                                                                         \
      damat_clear_pending(&damat_change);                                                                 \
      damat_visit(model, damat_members, DAMAT_UNKNOWN, DAMAT_UNKNOWN, __FILE__, __LINE__, &damat_change); \
      if (damat_change.mutant) {                                                                          \
        damat_mark = damat_enter_struct(DAMAT_STRUCT_KEY(1));                                             \
        members(DAMAT_COPY_BACK) damat_leave_struct(damat_mark, DAMAT_STRUCT_KEY(1), damat_members);      \
        damat_read_back(&damat_change, damat_members, __FILE__, __LINE__);                                \
      }                                                                                                   \
    }                                                                                                     \
    DAMAT_END_QUIET                                                                                       \
  } while (0)
