/* Runs a plugin, and is not linked to the libraries that it needs. */
#include <dlfcn.h>

int main(int argc, char **argv) {
  int (*start)(int, char **) = dlsym(dlopen("./plugin.so", RTLD_NOW), "start");
  return start(argc, argv);
}
