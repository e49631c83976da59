/* DAMAT_WRAPPER begins the definition of the wrapper of a C library function, and DAMAT_NEXT is that
 * function. */

#if DAMAT_PRELOADED
#define DAMAT_WRAPPER(type, name, parameters)                                 \
  static void *damat_next_##name;                                             \
  __attribute__((__constructor__)) static void damat_bind_libc_##name(void) { \
    damat_bind_early(&damat_next_##name, #name);                              \
  }                                                                           \
  DAMAT_EXPORTED type damat_wrapper_##name parameters __asm__(#name);         \
  type damat_wrapper_##name parameters
#define DAMAT_NEXT(name)                                                                     \
  ((__typeof__(&damat_wrapper_##name))(__atomic_load_n(&damat_next_##name, __ATOMIC_RELAXED) \
                                           ?: damat_bind_next(&damat_next_##name, #name)))
#else
/* Weak, since a test may wrap the same function to mock it. */
#define DAMAT_WRAPPER(type, name, parameters)                                              \
  type damat_next_##name parameters __asm__("__real_" #name);                              \
  __attribute__((__weak__)) type damat_wrapper_##name parameters __asm__("__wrap_" #name); \
  type damat_wrapper_##name parameters
#define DAMAT_NEXT(name) damat_next_##name
#endif

#ifdef __GLIBC__
#define DAMAT_NEXT_64(name) DAMAT_NEXT(name##64)
typedef long damat_offset;
#else
#define DAMAT_NEXT_64(name) DAMAT_NEXT(name)
typedef off_t damat_offset;
#endif

/* The optional argument that follows `last`. Reading one that was not passed is harmless on Linux. */
#define DAMAT_GET_OPTIONAL(type, last)       \
  __extension__({                            \
    va_list arguments;                       \
    va_start(arguments, last);               \
    type argument = va_arg(arguments, type); \
    va_end(arguments);                       \
    argument;                                \
  })
