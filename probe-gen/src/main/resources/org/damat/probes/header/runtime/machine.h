/* What differs between machines. Nothing here calls a library, so that no link flag is needed. */

#define DAMAT_RARE static __attribute__((__noinline__, __unused__))
#define DAMAT_64_BIT (UINTPTR_MAX > UINT32_MAX)

static inline size_t damat_min(size_t one, size_t other) {
  return one < other ? one : other;
}

/* Many microcontrollers have no atomic instruction. With one core, an interrupt can at worst lose a count. */
#if DAMAT_BARE_METAL
#define DAMAT_LOAD(place) (place)
#define DAMAT_STORE(place, what) ((place) = (what))
#define DAMAT_ACQUIRE DAMAT_LOAD
#define DAMAT_RELEASE DAMAT_STORE
#define DAMAT_COUNT(place) ((place)++)
#define DAMAT_CLAIM(place) ((place) ? 0 : ((place) = 1))
#define DAMAT_ERRNO 0
#define DAMAT_RESTORE_ERRNO(saved) ((void)(saved))
#else
#define DAMAT_LOAD(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define DAMAT_STORE(place, what) __atomic_store_n(&(place), what, __ATOMIC_RELAXED)
#define DAMAT_ACQUIRE(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define DAMAT_RELEASE(place, what) __atomic_store_n(&(place), what, __ATOMIC_RELEASE)
#define DAMAT_COUNT(place) __atomic_fetch_add(&(place), 1, __ATOMIC_RELAXED)
#define DAMAT_CLAIM(place) (!__atomic_exchange_n(&(place), 1, __ATOMIC_ACQUIRE))
#define DAMAT_ERRNO errno
#define DAMAT_RESTORE_ERRNO(saved) (errno = (saved))
#endif

#if DAMAT_64_BIT
#define DAMAT_LOAD_WIDE DAMAT_LOAD
#define DAMAT_STORE_WIDE DAMAT_STORE
#define damat_remainder(dividend, divisor) ((dividend) % (divisor))
#else
#define DAMAT_LOAD_WIDE(place) (*(volatile uint64_t *)&(place))
#define DAMAT_STORE_WIDE(place, what) (DAMAT_LOAD_WIDE(place) = (what))

DAMAT_RARE uint64_t damat_remainder(uint64_t dividend, uint64_t divisor) {
  uint64_t rest = 0;
  for (int bit = 0; bit < 64; bit++, dividend <<= 1) {
    int carry = (int)(rest >> 63);
    rest = rest << 1 | dividend >> 63;
    if (carry || rest >= divisor) rest -= divisor;
  }
  return rest;
}
#endif

#if DAMAT_BARE_METAL
/* Volatile, so that the compiler does not turn the loop back into memcpy. */
static inline void damat_copy(void *to, const void *from, size_t bytes) {
  while (bytes--) ((volatile unsigned char *)to)[bytes] = ((const unsigned char *)from)[bytes];
}
#else
#define damat_copy __builtin_memcpy
#endif
