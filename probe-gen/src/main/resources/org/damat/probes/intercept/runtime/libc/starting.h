/* The functions that start a program. They change nothing, and only name one that will lack this library. */

static void damat_check_environment(const char *path, char *const *environment) {
  static const char variable[] = "LD_PRELOAD=";
  const char *name = path ? damat_get_file_name(path) : NULL;
  int keeps_library = 0;
  for (; environment && *environment; environment++)
    keeps_library |=
        !strncmp(*environment, variable, sizeof variable - 1) && (*environment)[sizeof variable - 1];
  /* These remove the variable themselves. */
  if (name && (!keeps_library || !strcmp(name, "sudo") || !strcmp(name, "doas")))
    damat_report_unprobed_program('L', name);
}

DAMAT_WRAPPER(int, execve, (const char *path, char *const *arguments, char *const *environment)) {
  damat_check_environment(path, environment);
  return DAMAT_NEXT(execve)(path, arguments, environment);
}

DAMAT_WRAPPER(int, execvpe, (const char *path, char *const *arguments, char *const *environment)) {
  damat_check_environment(path, environment);
  return DAMAT_NEXT(execvpe)(path, arguments, environment);
}

DAMAT_WRAPPER(int, execv, (const char *path, char *const *arguments)) {
  damat_check_environment(path, environ);
  return DAMAT_NEXT(execv)(path, arguments);
}

DAMAT_WRAPPER(int, execvp, (const char *path, char *const *arguments)) {
  damat_check_environment(path, environ);
  return DAMAT_NEXT(execvp)(path, arguments);
}

DAMAT_WRAPPER(int, posix_spawn,
              (pid_t * process, const char *path, const void *actions, const void *attributes,
               char *const *arguments, char *const *environment)) {
  damat_check_environment(path, environment);
  return DAMAT_NEXT(posix_spawn)(process, path, actions, attributes, arguments, environment);
}

DAMAT_WRAPPER(int, posix_spawnp,
              (pid_t * process, const char *path, const void *actions, const void *attributes,
               char *const *arguments, char *const *environment)) {
  damat_check_environment(path, environment);
  return DAMAT_NEXT(posix_spawnp)(process, path, actions, attributes, arguments, environment);
}
