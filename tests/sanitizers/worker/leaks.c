/* The worker ends without running exit handlers, so it looks for leaks between jobs instead. The
 * linker sends the calls of job_new here. */
#include "compiler/frontend/job.h"

#include <sanitizer/lsan_interface.h>

enum { JOBS_BETWEEN_CHECKS = 16 };

Job *real_job_new(void) __asm__("__real_job_new");
Job *checked_job_new(void) __asm__("__wrap_job_new");

Job *checked_job_new(void) {
    static unsigned jobs;
    if (++jobs % JOBS_BETWEEN_CHECKS == 0 && __lsan_do_recoverable_leak_check())
        _Exit(EXIT_FAILURE);
    return real_job_new();
}
