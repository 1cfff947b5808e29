/* Measurements of the first platform that the loader finds. Each needs a process of its own. */
#pragma once

#include <CL/cl.h>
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

/* The subject is a kernel file. Gives the first two figures. */
Measure measure_kernel;

/* Gives the next four. */
Measure measure_overheads;

/* The parts of a measurement. */
void measure_source(Trial *trial, const char *source, const char *build_options, double seconds);
char *measure_read(const char *path);
double measure_now(void);
double measure_median(double *samples, int count);
void measure_agreement(const double *actual, unsigned count, double tolerance, const char *path);
