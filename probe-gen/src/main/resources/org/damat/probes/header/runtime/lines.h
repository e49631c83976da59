/* Lines of text for the launcher: "@damat", a letter, words in hex, and a check on all of that. */

typedef struct {
  unsigned char check;
  unsigned short length;
  char text[DAMAT_BARE_METAL ? 80 : 1024];
} damat_line;

DAMAT_RARE void damat_put(damat_line *line, int character) {
  line->check = (unsigned char)(line->check * 31 + character);
  line->text[line->length++] = (char)character;
  if (line->length == sizeof line->text || character == '\n') {
    damat_write(line->text, line->length);
    line->length = 0;
  }
}

DAMAT_RARE void damat_put_digit(damat_line *line, unsigned digit) {
  damat_put(line, "0123456789abcdef"[digit & 15]);
}

DAMAT_RARE void damat_put_number(damat_line *line, uint64_t number) {
  int digits = 16;
  damat_put(line, ' ');
  for (; digits > 1 && !(number >> 60); digits--) number <<= 4;
  for (; digits--; number <<= 4) damat_put_digit(line, (unsigned)(number >> 60));
}

/* With DAMAT_UNKNOWN for a count, up to a NUL. */
DAMAT_RARE void damat_put_bytes(damat_line *line, const void *bytes, size_t count) {
  const unsigned char *next = (const unsigned char *)bytes;
  damat_put(line, ' ');
  for (; count == DAMAT_UNKNOWN ? next && *next : count-- > 0; next++) {
    damat_put_digit(line, (unsigned)*next >> 4);
    damat_put_digit(line, *next);
  }
}

DAMAT_RARE void damat_begin_line(damat_line *line, int kind) {
  line->length = 0;
  for (const char *mark = "@damat "; *mark; mark++) damat_put(line, *mark);
  line->check = 0;
  damat_put(line, kind);
}

DAMAT_RARE void damat_end_line(damat_line *line) {
  damat_put_number(line, line->check);
  damat_put(line, '.');
  damat_put(line, '\n');
}
