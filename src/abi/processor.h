/* The processor's instructions that the runtime needs and C has no words for. */
#pragma once

#include <emmintrin.h>
#include <stddef.h>

static inline void processor_pause(void) { _mm_pause(); }

enum { CACHE_LINE = 64 };

/* Copies whole cache lines to an aligned target without first reading it into the cache. Other
 * threads see them in order only after processor_finish_streaming. */
static inline void processor_stream(void *target, const void *source, size_t size) {
#pragma GCC unroll 4
    for (size_t i = 0; i < size / sizeof(__m128i); i++)
        _mm_stream_si128((__m128i *)target + i, _mm_loadu_si128((const __m128i_u *)source + i));
}

static inline void processor_finish_streaming(void) { _mm_sfence(); }

typedef unsigned FloatState;

/* Round to nearest, keep denormals, trap nothing. Returns the state to restore. */
static inline FloatState processor_reset_float_state(void) {
    FloatState state = _mm_getcsr();
    if ((state & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(_MM_MASK_MASK);
    return state;
}

/* Reading the register is much cheaper than writing it. */
static inline void processor_restore_float_state(FloatState state) {
    if (_mm_getcsr() != state) _mm_setcsr(state);
}
