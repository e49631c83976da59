/* Only the compiler knows the members' types, so it checks that each has what the rows need of it. */

/* The type of a member's value, and the integer type that holds it. */
#ifdef __cplusplus
extern "C++" {
template <class Member>
Member damat_value_of(Member);

template <class Member, bool = __is_enum(Member), bool = __is_class(Member)>
struct damat_integer {
  typedef Member type;
};

template <class Member>
struct damat_integer<Member, true, false> {
  typedef __underlying_type(Member) type;
};

template <class Member>
struct damat_integer<Member, false, true> {
  typedef int64_t type;
};

template <class Member>
typename damat_integer<Member>::type damat_integer_of(Member);
}
#define DAMAT_TYPE_OF(member) __typeof__(damat_value_of(member))
#define DAMAT_AS_HELD(member, bits) ((__typeof__(damat_integer_of(member)))(bits))
#else
#define DAMAT_TYPE_OF(member) __typeof__(((void)0, member))
#define DAMAT_AS_HELD(member, bits) ((DAMAT_TYPE_OF(member))(bits))
#endif

#define DAMAT_IS_SIGNED(member) (DAMAT_AS_HELD(member, -1) < DAMAT_AS_HELD(member, 1))

/* Only gcc's C gives a bit-field a type of its own width. The others show that width by a warning, when a
   constant is cut to fit it. */
#if defined(__clang__)
#define DAMAT_REFUSE_CUTTING DAMAT_PRAGMA(GCC diagnostic error "-Wbitfield-constant-conversion")
#else
#define DAMAT_REFUSE_CUTTING \
  DAMAT_PRAGMA(GCC diagnostic error "-Woverflow") DAMAT_PRAGMA(GCC diagnostic error "-Wconversion")
#endif
#if defined(__clang__) || defined(__cplusplus)
#define DAMAT_REQUIRE_WIDTH(member, bits)                                                            \
  if (0) {                                                                                           \
    const DAMAT_TYPE_OF(member) damat_constant = (DAMAT_TYPE_OF(member))DAMAT_AS_HELD(member, bits); \
    DAMAT_PRAGMA(GCC diagnostic push)                                                                \
    DAMAT_REFUSE_CUTTING                                                                             \
    member = damat_constant;                                                                         \
    DAMAT_PRAGMA(GCC diagnostic pop)                                                                 \
  }
#else
#define DAMAT_REQUIRE_WIDTH(member, bits)
#endif

/* A real member with an integer Type has an error of its own. */
#define DAMAT_NEEDS(member, bits, has_the_sign, name, text)                                                 \
  DAMAT_REQUIRE(DAMAT_IS_REAL(member) || (has_the_sign && (uint64_t)DAMAT_AS_HELD(member, bits) == (bits)), \
                name, text);                                                                                \
  DAMAT_REQUIRE_WIDTH(member, bits)

#define DAMAT_NEEDS_POSITIVE(member, bits, name, text) \
  DAMAT_NEEDS(member, bits, (bits <= INT64_MAX || !DAMAT_IS_SIGNED(member)), name, text)
#define DAMAT_NEEDS_NEGATIVE(member, bits, name, text) \
  DAMAT_NEEDS(member, bits, DAMAT_IS_SIGNED(member), name, text)
#define DAMAT_NEEDS_BIT(member, bit, name, text) \
  DAMAT_NEEDS(member, (DAMAT_IS_SIGNED(member) ? UINT64_MAX : 1u) << bit, 1, name, text)
#define DAMAT_NEEDS_DOUBLE(member, bytes, name, text) \
  DAMAT_REQUIRE(sizeof(DAMAT_TYPE_OF(member)) >= bytes, name, text);
#define DAMAT_NEEDS_ELEMENT(array, index, name, text) \
  DAMAT_REQUIRE(!DAMAT_ARRAY_BYTES(array) || DAMAT_ARRAY_BYTES(array) / sizeof array[0] > index, name, text);
