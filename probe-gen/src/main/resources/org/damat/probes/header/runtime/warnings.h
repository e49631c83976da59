/* Warnings about style that a project may turn on for its own code. The probes' code serves C and C++ alike,
   so it cannot follow them all. They are off from DAMAT_QUIET to DAMAT_END_QUIET. */

#define DAMAT_PRAGMA(text) _Pragma(#text)
#define DAMAT_IGNORE(warning) DAMAT_PRAGMA(GCC diagnostic ignored warning)

#ifdef __cplusplus
#define DAMAT_IGNORE_IN_THIS_LANGUAGE \
  DAMAT_IGNORE("-Wold-style-cast")    \
  DAMAT_IGNORE("-Wuseless-cast")      \
  DAMAT_IGNORE("-Wredundant-tags")    \
  DAMAT_IGNORE("-Wzero-as-null-pointer-constant")
#else
#define DAMAT_IGNORE_IN_THIS_LANGUAGE           \
  DAMAT_IGNORE("-Wdeclaration-after-statement") \
  DAMAT_IGNORE("-Wbad-function-cast")           \
  DAMAT_IGNORE("-Wunsuffixed-float-constants")
#endif

#if defined(__clang__)
#define DAMAT_QUIET DAMAT_PRAGMA(GCC diagnostic push) DAMAT_PRAGMA(clang diagnostic ignored "-Weverything")
#define DAMAT_END_QUIET DAMAT_PRAGMA(GCC diagnostic pop)
#elif defined(__GNUC__)
/* The first is for an older gcc, which does not know all of the others. */
#define DAMAT_QUIET                  \
  DAMAT_PRAGMA(GCC diagnostic push)  \
  DAMAT_IGNORE("-Wpragmas")          \
  DAMAT_IGNORE("-Waggregate-return") \
  DAMAT_IGNORE("-Wdouble-promotion") \
  DAMAT_IGNORE("-Winline")           \
  DAMAT_IGNORE("-Wpadded")           \
  DAMAT_IGNORE("-Wshadow")           \
  DAMAT_IGNORE("-Wstrict-overflow")  \
  DAMAT_IGNORE("-Wvariadic-macros")  \
  DAMAT_IGNORE_IN_THIS_LANGUAGE
#define DAMAT_END_QUIET DAMAT_PRAGMA(GCC diagnostic pop)
#else
#define DAMAT_QUIET
#define DAMAT_END_QUIET
#endif
