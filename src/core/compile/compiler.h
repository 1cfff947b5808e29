/* Gets the compiler's reply to a request: from the disk cache, or else from a worker. */
#pragma once

#include "abi/protocol.h"

typedef struct Answer {
    Reply reply;
    bool was_cached, out_of_memory;
    bool interrupted; /* The compiler did not finish, so asking again may go better. */
    void *storage;    /* What the reply points into. The caller frees it. */
} Answer;

/* Returns false, with nothing to free, on a miss. */
bool compiler_recall(const Writer *request, Answer *answer);

/* Any trouble comes back as a failed reply with a log. `executable` is as in Envelope. */
Answer compiler_ask(const Writer *request, Bytes executable);
