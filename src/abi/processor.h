/* What the runtime needs of the processor that it runs on, and C has no words for. A file in
 * processor/ implements this and relocation.h for each architecture. */
#pragma once

#include "abi/isa.h"

#include <stddef.h>

enum { CACHE_LINE = 64 };

/* The best instruction set that it runs. */
Isa processor_isa(void);

/* For each turn of a busy wait. */
void processor_pause(void);

/* Copies whole cache lines to an aligned target, if it can without first reading that into the
 * cache. Other threads see them in order only after processor_finish_streaming. */
void processor_stream(void *target, const void *source, size_t size);
void processor_finish_streaming(void);

/* The floating-point modes, and the exceptions raised so far. */
typedef uint64_t FloatState;

/* Round to nearest, keep denormals, trap nothing. Returns the state to restore. */
FloatState processor_reset_float_state(void);
void processor_restore_float_state(FloatState state);
