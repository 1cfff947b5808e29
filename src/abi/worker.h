/* Finds the compiler worker, which lies beside the library or program that asks. */
#pragma once

#include "abi/bytes.h"

/* An absolute path, or an empty one if the caller's own is unknown. */
const char *worker_path(void);

/* Differs between any two builds of the worker. NO_DIGEST if it cannot be read. */
Digest worker_identity(void);

/* The processor time that SORREL_COMPILE_SECONDS allows a compile; 0 if it does not say. */
uint64_t worker_seconds(void);
