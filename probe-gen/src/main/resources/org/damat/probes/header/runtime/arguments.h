/* What the compiler knows of a probe's argument. None of this evaluates it. */

/* An expression that does not compile unless the condition holds. C99 can show only a name, not a text. */
#if defined(__cplusplus)
#define DAMAT_REQUIRE(condition, name, text) __extension__({ static_assert(condition, text); })
#elif __STDC_VERSION__ >= 201112L
#define DAMAT_REQUIRE(condition, name, text) \
  (void)__extension__ sizeof(struct {        \
    int name;                                \
    _Static_assert(condition, text);         \
  })
#else
#define DAMAT_REQUIRE(condition, name, text) \
  (void)__extension__ sizeof(struct { unsigned name : (condition) ? 8 * (int)sizeof(unsigned) : -1; })
#endif

/* DAMAT_ARRAY_BYTES is 0 for a pointer, and for an array that may go on past its declared end: one of no,
   zero or one element. It is 0 for a variable length too. */
#ifdef __cplusplus
extern "C++" {
template <class Element>
char (&damat_wide_if_const(const Element *))[2];
template <class Element>
char damat_wide_if_const(Element *);
char damat_wide_if_const(...);

template <class Element, size_t count>
char (&damat_array_and_one(Element (*)[count]))[count > 1 ? count * sizeof(Element) + 1 : 1];
char damat_array_and_one(const volatile void *);
}
/* In a statement of its own, or g++ would warn that the argument's side effects happen twice. */
#define DAMAT_OBJECT_BYTES(what)                         \
  __extension__({                                        \
    size_t damat_bytes = __builtin_object_size(what, 0); \
    damat_bytes;                                         \
  })
#define DAMAT_POINTS_TO_CONST(what) (sizeof damat_wide_if_const(what) > 1)
#define DAMAT_ARRAY_BYTES(what) (sizeof damat_array_and_one(static_cast<__typeof__(what) *>(nullptr)) - 1)
#else
#define DAMAT_OBJECT_BYTES(what) __builtin_object_size(what, 0)
#define DAMAT_HAS_TYPE(what, type) __builtin_types_compatible_p(__typeof__(what), type)
#define DAMAT_POINTS_TO_CONST(what)                      \
  (DAMAT_HAS_TYPE(1 ? what : (void *)1, const void *) || \
   DAMAT_HAS_TYPE(1 ? what : (void *)1, const volatile void *))
#define DAMAT_AS_ARRAY(what) \
  __builtin_choose_expr(DAMAT_HAS_TYPE(what, __typeof__(((void)0, what))), "", what)
#define DAMAT_IS_OPEN(array)                                     \
  (__extension__(!DAMAT_HAS_TYPE(array, __typeof__(*array)[]) || \
                 DAMAT_HAS_TYPE(array, __typeof__(*array)[0]) || \
                 DAMAT_HAS_TYPE(array, __typeof__(*array)[1])))
#define DAMAT_ARRAY_BYTES(what)           \
  (!DAMAT_IS_OPEN(DAMAT_AS_ARRAY(what)) * \
   sizeof __builtin_choose_expr(DAMAT_IS_OPEN(DAMAT_AS_ARRAY(what)), "", what))
#endif

#define DAMAT_REQUIRE_WRITABLE(pointer)                                                                     \
  DAMAT_REQUIRE(                                                                                            \
      !DAMAT_POINTS_TO_CONST(pointer), damat_a_probe_changes_its_message_so_probe_a_copy_that_is_not_const, \
      "A probe changes its message, so that cannot be const. Probe a copy, or intercept the function.")

/* A pointer reaches to the end of the whole object, since one to a first member can stand for its struct. */
#define DAMAT_WRITABLE_BYTES(buffer) \
  (DAMAT_REQUIRE_WRITABLE(buffer),   \
   DAMAT_ARRAY_BYTES(buffer) > 0 ? DAMAT_ARRAY_BYTES(buffer) : DAMAT_OBJECT_BYTES(buffer))
