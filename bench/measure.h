/* Measurements of the first platform that the loader finds. Each needs a process of its own. */
#pragma once

#include <CL/cl.h>

/* All are in seconds. */
typedef enum Figure {
    FIGURE_RUN,
    FIGURE_BUILD, /* With whatever the first launch takes beyond the best. */
    FIGURE_FIRST_RESULT,
    FIGURE_LAUNCH_AND_WAIT,
    FIGURE_LAUNCH_IN_A_BATCH,
    FIGURE_SMALL_READ,
    FIGURE_COUNT,
} Figure;

/* Gives the first two figures. The kernel's results are saved in `results_path` if there is no such
 * file; otherwise the process fails unless they agree with it. */
void measure_kernel(cl_device_type device_type, const char *path, const char *results_path,
                    double figures[FIGURE_COUNT]);
void measure_source(cl_device_type device_type, const char *source, const char *build_options,
                    const char *results_path, double figures[FIGURE_COUNT]);

/* Gives the others. */
void measure_overheads(cl_device_type device_type, double figures[FIGURE_COUNT]);

/* The parts of a measurement. */
double now(void);
double median(double *samples, int count);
void save_or_compare(const double *actual, unsigned count, double tolerance, const char *path);
