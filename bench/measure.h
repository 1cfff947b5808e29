/* Measurements of the first platform that the loader finds. Each needs a process of its own. */
#pragma once

#include "workload.h"

#include <stdbool.h>

/* In seconds, unless a row's name says otherwise. */
typedef enum Figure {
    FIGURE_RUN,
    FIGURE_BUILD, /* With whatever the first launch takes beyond the best. */
    FIGURE_FIRST_RESULT,
    FIGURE_LAUNCH_AND_WAIT,
    FIGURE_LAUNCH_IN_A_BATCH,
    FIGURE_SMALL_READ,
    FIGURE_ONE_THREAD,
    FIGURE_AFTER_PAUSE,
    FIGURE_INDEPENDENT,
    FIGURE_COUNT,
} Figure;

/* One measurement. What it computes is saved in `results_path` if there is no such file; otherwise
 * the process fails unless the two agree. */
typedef struct Trial {
    cl_device_type device_type;
    const char *subject, *results_path;
    bool uses_spirv; /* Kernels reach the platform as Clang's optimised SPIR-V. */
    double figures[FIGURE_COUNT];
} Trial;

typedef void Measure(Trial *trial);

/* The subject is a kernel file. Gives FIGURE_RUN and FIGURE_BUILD. */
Measure measure_kernel;

/* The parts of a measurement. */
void measure_source(Trial *trial, const char *source, const char *build_options, double seconds);
char *measure_read(const char *path);
double measure_now(void);
/* The time of one launch, out of `count` in a row. */
double measure_launches(const Workload *workload, int count);
double measure_median(double *samples, int count);
void measure_agreement(const double *actual, unsigned count, double tolerance, const char *path);
void measure_check_results(const Trial *trial, const Workload *workload);
