/* Sends a byte to a worker that crashes on any other, and does not look how the worker ended. */
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  unsigned char byte = 1;
  if (argc > 1 && *argv[1]) signal(SIGSEGV, _exit);
  if (!fork()) _exit(read(open("wire", O_RDONLY), &byte, 1) == 1 && *(byte == 1 ? &byte : NULL));
  return write(open("wire", O_WRONLY), &byte, 1) != 1 || wait(NULL) < 0;
}
