/* A probe that is given constant memory or a bad pointer ends the process, and that must not count as a kill.
   So it first touches the bytes that it needs, and holds a mark meanwhile. A mark that is left over shows
   that the touch was fatal. To save flash, firmware touches only the first byte of each field.

   A process that exits while another thread holds a mark leaves that mark too. So on Linux, only the first
   access to a range of pages is marked. If those pages become read-only later, the null mutant shows it. */

/* Identifies the pages from address `first` to `last`, and the kind of access. It is never 0. */
static inline uintptr_t damat_get_access_key(uintptr_t first, uintptr_t last, int writes) {
  return (first >> 12) << 12 | damat_min((last >> 12) - (first >> 12), 0x3FF) << 2 | (writes ? 3u : 1u);
}

#if DAMAT_BARE_METAL
#define damat_begin_access(key) ((void)(key), damat_set_mark())
#define damat_end_access(mark, key) ((void)(key), damat_clear_mark(mark))
#else
static inline uintptr_t *damat_get_access_slot(uintptr_t key) {
  return &DAMAT_PROCESS.verified_accesses[((key >> 12) * 2 + (key >> 1)) % DAMAT_VERIFIED_ACCESS_COUNT];
}

static inline volatile unsigned char *damat_begin_access(uintptr_t key) {
  return DAMAT_LOAD(*damat_get_access_slot(key)) == key ? NULL : damat_set_mark();
}

static inline void damat_end_access(volatile unsigned char *mark, uintptr_t key) {
  if (mark) DAMAT_STORE(*damat_get_access_slot(key), key);
  damat_clear_mark(mark);
}
#endif

static inline void damat_touch(const unsigned char *first, const unsigned char *last, int writes) {
  volatile unsigned char *one = (volatile unsigned char *)(uintptr_t)first;
  volatile unsigned char *other = (volatile unsigned char *)(uintptr_t)(DAMAT_BARE_METAL ? first : last);
  uintptr_t key = damat_get_access_key((uintptr_t)first, (uintptr_t)last, writes);
  volatile unsigned char *mark = damat_begin_access(key);
  unsigned char at_one = *one, at_other = *other;
  if (writes) {
    *one = at_one;
    *other = at_other;
  }
  damat_end_access(mark, key);
}

/* Before reading more than a field. Memory is protected page by page. */
static inline void damat_touch_all(const unsigned char *bytes, size_t count) {
  for (size_t at = 0; !DAMAT_BARE_METAL && at < count; at += 4096)
    damat_touch(bytes + at, bytes + count - 1, 0);
}
