/* On Linux, lines go to a file that the launcher names if it wants them. A test's output may be thrown away.
 */

extern long damat_append(int, const void *, size_t) __asm__("write");

DAMAT_RARE void damat_write(const char *text, size_t length) {
  int saved = errno;
  const char *path = damat_variable("DAMAT_NOTES");
  int descriptor = path ? open(path, O_WRONLY | O_APPEND) : -1;
  if (descriptor >= 0) {
    damat_append(descriptor, text, length);
    damat_close(descriptor);
  }
  errno = saved;
}
