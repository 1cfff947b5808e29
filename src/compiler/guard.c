#include "compiler/guard.h"

#include "compiler/shim.h"

#include <glib.h>
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#define MAX_MEMORY_GIB 8

/* Linux leaves at least 128 MiB below a stack, so its limit can rise this far after the start. */
enum { STACK_BYTES = 96 << 20, STACK_SLACK = 1 << 20 };

enum { DEFAULT_SECONDS = 300 };

static uintptr_t stack_top;
static char out_of_time[128];

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0) _exit(EXIT_FAILURE);
}

void guard_give_up(const char *reason) {
    say(reason);
    _exit(EXIT_FAILURE);
}

static void on_fatal_signal(int number, siginfo_t *cause, void *context G_GNUC_UNUSED) {
    if (number == SIGPROF) {
        say(out_of_time);
    } else if (number == SIGSEGV &&
               stack_top - (uintptr_t)cause->si_addr < STACK_BYTES + STACK_SLACK) {
        say("error: the program is nested too deeply to compile\n");
    } else {
        say("error: the compiler crashed with SIG");
        say(sigabbrev_np(number));
        say(", which is a fault in Sorrel\n");
    }
    _exit(EXIT_FAILURE);
}

static void on_out_of_memory(void *data G_GNUC_UNUSED, const char *reason G_GNUC_UNUSED,
                             bool diagnose G_GNUC_UNUSED) {
    guard_give_up("error: the compiler ran out of memory; its limit is " G_STRINGIFY(
        MAX_MEMORY_GIB) " GiB\n");
}

static void set_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) return;
    limit.rlim_cur = MIN(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

void guard_install(void) {
    stack_top = (uintptr_t)__builtin_frame_address(0);
    set_limit(RLIMIT_STACK, STACK_BYTES);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* They map terabytes. */
    set_limit(RLIMIT_DATA, (rlim_t)MAX_MEMORY_GIB << 30);
#endif
    shim_on_out_of_memory(on_out_of_memory);
    signal(SIGXFSZ, SIG_IGN); /* A cache entry that is too large is just not written. */

    static char signal_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};
    static const int fatal[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) sigaction(fatal[i], &action, NULL);
}

void guard_restart_clock(uint64_t seconds) {
    int limit = seconds ? (int)MIN(seconds, INT_MAX) : DEFAULT_SECONDS;
    g_snprintf(out_of_time, sizeof out_of_time,
               "error: the compiler passed its limit of %d s (SORREL_COMPILE_SECONDS)\n", limit);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = limit}, NULL);
}
