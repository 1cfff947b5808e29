/* The pool of compiler workers. Each serves one thread at a time, and lives until its socket
 * closes or it has been idle for a while. */
#pragma once

#include "abi/bytes.h"

/* Sends a message and waits for the reply, which the caller frees. Without one, it returns false
 * and says why in `trouble`. */
bool workers_exchange(Bytes message, Writer *reply, char *trouble, size_t trouble_size);

void workers_dismiss_idle(void);

/* For a forked child, with the lock held: the workers are its parent's. */
void workers_disown(void);
