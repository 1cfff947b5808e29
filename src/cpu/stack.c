#include "cpu/stack.h"

#include <ucontext.h>

/* makecontext can pass only ints. */
static _Thread_local struct Call {
    void (*function)(void *);
    void *argument;
} pending;

static void start(void) { pending.function(pending.argument); }

void stack_call(void *memory, size_t size, void (*function)(void *), void *argument) {
    ucontext_t caller, callee;
    pending = (struct Call){function, argument};
    getcontext(&callee);
    callee.uc_stack = (stack_t){.ss_sp = memory, .ss_size = size};
    callee.uc_link = &caller;
    makecontext(&callee, start, 0);
    swapcontext(&caller, &callee);
}
