/* With -DBASE, a library that defines put; with -DPLUGIN, one that calls it; otherwise a program that loads
   each plug-in among its arguments into a scope of its own, and then prints their results. */
#include <dlfcn.h>
#include <stdio.h>

int put(const unsigned char *frame, size_t size);

#if defined(BASE) && defined(VERSIONED)
int put_old(const unsigned char *frame, size_t size) {
  return BASE + frame[size - 1];
}

int put_new(const unsigned char *frame, size_t size) {
  return 900 + frame[size - 1];
}

__asm__(".symver put_old, put@V1\n.symver put_new, put@@V2");
#elif defined(BASE)
int put(const unsigned char *frame, size_t size) {
  return BASE + frame[size - 1];
}
#elif defined(PLUGIN)
#ifdef VERSIONED
__asm__(".symver put, put@V1");
#endif

int run_plugin(void) {
  return put((const unsigned char *)"\1\2", 2);
}
#else
int main(int argc, char **argv) {
  int (*functions[4])(void);
  for (int index = 1; index < argc; index++)
    functions[index] = dlsym(dlopen(argv[index], RTLD_NOW | RTLD_LOCAL), "run_plugin");
  for (int index = 1; index < 2 * argc - 1; index++) printf("%d ", functions[1 + (index - 1) % (argc - 1)]());
  return 0;
}
#endif
