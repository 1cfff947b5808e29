/* The runtime as applications see it, through the ICD loader. */
#include "api/common.h"

int main(void) {
    int failures = 0;
#ifdef __SANITIZE_THREAD__
    /* It cannot follow a forked child that starts threads. */
    registry_drop("direct/*");
    registry_drop("guest/*");
#else
    /* First, while this process has not loaded the library. */
    failures += registry_run("direct/*", NULL, NULL);
#endif
    failures += registry_run("*", fixture_open, fixture_close);
    return failures != 0;
}
