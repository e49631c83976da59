#ifndef BOARD_H
#define BOARD_H

void board_print(const char *text);

/* The words that the emulator was given, one after the other. */
const char *board_next_argument(void);

int main(void);

#endif
