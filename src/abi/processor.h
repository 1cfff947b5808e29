/* The processor's instructions that the runtime needs and C has no words for. */
#pragma once

#include <xmmintrin.h>

static inline void processor_pause(void) { _mm_pause(); }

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
