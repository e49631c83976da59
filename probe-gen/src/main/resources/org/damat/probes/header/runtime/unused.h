/* Stands in for the parts that this table does not need, and that are not in its header. */

#ifndef DAMAT_TERMS
#define damat_meets(terms, call, digest) ((void)(digest), 1)
#define damat_occurs(mutant, memory, seed) 1
#endif
#ifndef DAMAT_REPLAY_BYTES
#define damat_observe_message(id, call, due, pending) ((void)0)
#endif
#ifndef DAMAT_CHECKSUMS
#define damat_right_checksums(model, target, call) 0
#define damat_repair(model, call, right) ((void)(right))
#endif
