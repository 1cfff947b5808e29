/* Starts a compiler worker that the application cannot notice. */
#pragma once

/* The worker gets `socket` as WORKER_SOCKET and `errors` as its output, and nothing else of this
 * process. Both must be above WORKER_SOCKET. Call it with the compile lock held. Returns 0 or an
 * errno value. */
int spawn_worker(int socket, int errors);
