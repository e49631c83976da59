/* What the programs of the benchmarks share. */
#include <stdio.h>
#include <time.h>

static inline double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

/* Prints the nanoseconds that the statement takes, in the best of five rounds. It may use `i`. */
#define PRINT_COST(calls, statement)                      \
  do {                                                    \
    double best = 1e18;                                   \
    for (int round = 0; round < 5; round++) {             \
      double start = now(), cost;                         \
      for (long i = 0; i < calls; i++) {                  \
        statement;                                        \
        __asm__ volatile("" : : "r"(message) : "memory"); \
      }                                                   \
      cost = (now() - start) / calls;                     \
      best = cost < best ? cost : best;                   \
    }                                                     \
    printf(" %.2f", best);                                \
  } while (0)
