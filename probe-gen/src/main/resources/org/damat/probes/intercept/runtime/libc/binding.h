/* Finds the function that the dynamic linker would have bound a call to, had this library not been preloaded.
 */

static void damat_abort_without_definition(const char *format, const char *name) {
  fprintf(stderr, format, name);
  abort();
}

/* For the C library's functions, which all callers share. */
static void *damat_bind_next(void **cache, const char *name) {
  void *address = dlsym(RTLD_NEXT, name);
  if (!address) damat_abort_without_definition("damat: the C library does not define %s\n", name);
  __atomic_store_n(cache, address, __ATOMIC_RELAXED);
  return address;
}

/* At start-up, since dlsym is not safe in a signal handler and clears the program's dlerror. */
static inline void damat_bind_early(void **cache, const char *name) {
  void *address = dlsym(RTLD_NEXT, name);
  address ? __atomic_store_n(cache, address, __ATOMIC_RELAXED) : (void)dlerror();
}

#ifdef __GLIBC__
/* The value of the first entry with that tag in an object's dynamic section; NULL if there is none. Some
   addresses there are relocated, and others are not. */
static const void *damat_get_dynamic_address(const struct link_map *object, long tag) {
  for (const ElfW(Dyn) *entry = object->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == tag)
      return (const void *)(entry->d_un.d_ptr + (entry->d_un.d_ptr < object->l_addr ? object->l_addr : 0));
  }
  return NULL;
}

static struct link_map *damat_find_object(const void *address) {
  Dl_info information;
  struct link_map *object = NULL;
  return dladdr1(address, &information, (void **)&object, RTLD_DL_LINKMAP) ? object : NULL;
}

/* The index of the undefined symbol `name`; 0 if `object` does not import it. */
static size_t damat_find_import(const struct link_map *object, const char *name) {
  const ElfW(Sym) *symbols = (const ElfW(Sym) *)damat_get_dynamic_address(object, DT_SYMTAB);
  const char *strings = (const char *)damat_get_dynamic_address(object, DT_STRTAB);
  const uint32_t *table = (const uint32_t *)damat_get_dynamic_address(object, DT_GNU_HASH);
  if (!table) table = (const uint32_t *)damat_get_dynamic_address(object, DT_HASH);
  /* The second word of either table is a bound on the indexes of undefined symbols. */
  for (size_t index = 1; table && symbols && strings && index < table[1]; index++) {
    if (symbols[index].st_shndx == SHN_UNDEF && !strcmp(strings + symbols[index].st_name, name)) return index;
  }
  return 0;
}

/* The version of `name` that `object` was linked against, or NULL. */
static const char *damat_find_required_version(const struct link_map *object, const char *name) {
  const ElfW(Half) *versions = (const ElfW(Half) *)damat_get_dynamic_address(object, DT_VERSYM);
  const ElfW(Verneed) *file = (const ElfW(Verneed) *)damat_get_dynamic_address(object, DT_VERNEED);
  size_t index = versions ? damat_find_import(object, name) : 0;
  for (; index && file; file = file->vn_next
                                   ? (const ElfW(Verneed) *)(const void *)((const char *)file + file->vn_next)
                                   : NULL) {
    const char *next = (const char *)file + file->vn_aux;
    for (int count = file->vn_cnt; count--;) {
      const ElfW(Vernaux) *version = (const ElfW(Vernaux) *)(const void *)next;
      if (version->vna_other == (versions[index] & 0x7FFF))
        return (const char *)damat_get_dynamic_address(object, DT_STRTAB) + version->vna_name;
      next += version->vna_next;
    }
  }
  return NULL;
}

static int damat_depends_on(const struct link_map *object, const struct link_map *dependency) {
  const char *strings = (const char *)damat_get_dynamic_address(object, DT_STRTAB),
             *slash = strrchr(dependency->l_name, '/');
  for (const ElfW(Dyn) *entry = object->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
    const char *name = entry->d_tag == DT_NEEDED ? strings + entry->d_un.d_val : NULL;
    if (name && (!strcmp(name, dependency->l_name) || (slash && !strcmp(name, slash + 1)))) return 1;
  }
  return 0;
}

/* The object that was given to dlopen when `object` was loaded. Its dependencies are the local scope of both.
 */
static const struct link_map *damat_find_scope(const struct link_map *object) {
  const struct link_map *loader = NULL;
  for (const struct link_map *earlier = object->l_prev; earlier; earlier = earlier->l_prev) {
    if (damat_depends_on(earlier, object)) loader = earlier;
  }
  return loader ? damat_find_scope(loader) : object;
}

static inline void *damat_look_up_symbol(void *handle, const char *name, const char *version) {
  return version ? dlvsym(handle, name, version) : dlsym(handle, name);
}

/* Searches the global scope, and then the local scope of `caller`. */
static void *damat_bind_for_object(const struct link_map *caller, const char *name) {
  const char *version = damat_find_required_version(caller, name);
  void *address = damat_look_up_symbol(RTLD_NEXT, name, version);
  const char *scope_name = address ? "" : damat_find_scope(caller)->l_name;
  void *handle = *scope_name ? dlopen(scope_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (handle) address = damat_look_up_symbol(handle, name, version), dlclose(handle);
  return address;
}

/* After a tail call, the return address lies in the caller's caller. If that does not refer to the function,
   the objects that import it must agree on its definition. */
static void *damat_bind_for_caller(const void *return_address, const char *name) {
  const struct link_map *caller = damat_find_object(return_address);
  const struct link_map *object = damat_find_object((const void *)damat_bind_for_caller);
  void *address = caller ? damat_bind_for_object(caller, name) : NULL;
  if (address) return address;
  while (object->l_prev) object = object->l_prev;
  for (; object; object = object->l_next) {
    void *candidate = damat_find_import(object, name) ? damat_bind_for_object(object, name) : NULL;
    if (address && candidate && candidate != address)
      damat_abort_without_definition(
          "damat: several plug-ins define %s, and a tail call hides which one is meant."
          " Build the plug-ins with -fno-optimize-sibling-calls\n",
          name);
    if (candidate) address = candidate;
  }
  return address;
}

/* A global definition without versions is the same for all callers. */
static inline int damat_is_shared_definition(void *address, const char *name) {
  return address == dlsym(RTLD_NEXT, name) &&
         !damat_get_dynamic_address(damat_find_object(address), DT_VERDEF);
}
#else
#define damat_bind_for_caller(return_address, name) dlsym(RTLD_NEXT, name)
#define damat_is_shared_definition(address, name) 1
#endif

/* A thread's last binding of one function. It holds until a library is loaded or unloaded. */
typedef struct {
  const void *return_address;
  unsigned long long load_count;
  void *address;
} damat_binding;

static int damat_count_loads(struct dl_phdr_info *information, size_t size, void *count) {
  *(unsigned long long *)count = information->dlpi_adds + information->dlpi_subs;
  return (void)size, 1;
}

/* For a function that the table declares, which plug-ins or symbol versions may define more than once. */
static inline void *damat_bind_function(void **shared_cache, damat_binding *binding,
                                        const void *return_address, const char *name) {
  void *address = __atomic_load_n(shared_cache, __ATOMIC_RELAXED);
  unsigned long long load_count = 0;
  if (address) return address;
  dl_iterate_phdr(damat_count_loads, &load_count);
  if (binding->return_address == return_address && binding->load_count == load_count) return binding->address;
  int saved_errno = errno;
  if (!(address = damat_bind_for_caller(return_address, name)))
    damat_abort_without_definition("damat: no library that the program is linked to defines %s\n", name);
  if (damat_is_shared_definition(address, name)) __atomic_store_n(shared_cache, address, __ATOMIC_RELAXED);
  (void)dlerror();
  binding->return_address = return_address, binding->load_count = load_count, binding->address = address;
  errno = saved_errno;
  return address;
}

/* AddressSanitizer refuses to start behind a preloaded library unless it has this option. A test that sets
   ASAN_OPTIONS would take away the one that damat puts there. */
DAMAT_EXPORTED const char *damat_get_sanitizer_options(void) __asm__("__asan_default_options");
const char *damat_get_sanitizer_options(void) {
  return "verify_asan_link_order=0";
}
