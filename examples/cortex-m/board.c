/* Start-up, the UART and semihosting, with no C library. */
#include "board.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t data, state, control;
} uart;

#define UART ((volatile uart *)0x40004000)

enum { UART_FULL = 1, UART_SENDS = 1 };
enum { GET_COMMAND_LINE = 0x15, EXIT_WITH_STATUS = 0x20, APPLICATION_EXIT = 0x20026 };

extern char bss_start[], bss_end[];

static char command_line[1024];
static char *unread;

static void semihost(uint32_t operation, uint32_t *block) {
  register uint32_t r0 __asm__("r0") = operation;
  register uint32_t *r1 __asm__("r1") = block;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

static void leave(int status) {
  uint32_t block[] = {APPLICATION_EXIT, (uint32_t)status};
  semihost(EXIT_WITH_STATUS, block);
}

/* The one function that damat's probes need. */
void damat_write(const char *text, size_t length) {
  while (length--) {
    while (UART->state & UART_FULL) continue;
    UART->data = (uint8_t)*text++;
  }
}

void board_print(const char *text) {
  while (*text) damat_write(text++, 1);
}

const char *board_next_argument(void) {
  const char *word = unread;
  while (*unread && *unread != ' ') unread++;
  if (*unread) *unread++ = '\0';
  return word;
}

void reset(void) {
  uint32_t block[] = {(uint32_t)command_line, sizeof command_line};
  for (volatile char *next = bss_start; next < bss_end; next++) *next = 0;
  UART->control = UART_SENDS;
  semihost(GET_COMMAND_LINE, block);
  unread = command_line;
  leave(main());
}

/* As on a real board, a fault stops everything and says nothing. */
static void fault(void) {
  for (;;) __asm__ volatile("wfi");
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset, fault, fault};
