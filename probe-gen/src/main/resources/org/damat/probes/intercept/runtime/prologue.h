/* The wrappers must be defined under the plain names, and call the C library by those. */
#undef _FORTIFY_SOURCE
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#define DAMAT_HAS_GLIBC(minor) (__GLIBC__ > 2 || __GLIBC_MINOR__ >= (minor))
#else
#define DAMAT_HAS_GLIBC(minor) 0
#endif

#define DAMAT_EXPORTED __attribute__((__visibility__("default")))

/* A preloaded library is there from the start, so its thread-local variables need no allocation. */
#if DAMAT_PRELOADED
#define DAMAT_THREAD_LOCAL __thread __attribute__((__tls_model__("initial-exec")))
#else
#define DAMAT_THREAD_LOCAL __thread
#endif

#if defined(MUTATIONOPT) && MUTATIONOPT != -1
static void damat_capture_change(uint64_t before, uint64_t after, const char *file, int line);
#define DAMAT_REPORT_CHANGE damat_capture_change
#endif
