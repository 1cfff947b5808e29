/* A kernel with its arguments and range, as the lines that start with //! in its source describe
 * them (see docs/benchmarks.md). Any failure here ends the process with a message. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

typedef struct Workload {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    const char *build_options;
    GBytes *spirv; /* If not NULL, it is built in the place of the source. */
    cl_kernel kernel;
    cl_uint argument_count, dimensions;
    size_t global[3], local[3];
    double tolerance;
    GArray *outputs;
} Workload;

/* Whether a line's numbers give way to those after its bar. */
extern gboolean workload_is_large;

#define CHECK(call) workload_check(call, #call)
void workload_check(cl_int status, const char *step);

/* The three steps of making one, apart so that each can be timed. */
void workload_open(Workload *workload, cl_device_type device_type);
void workload_build(Workload *workload, const char *source);
void workload_describe(Workload *workload, const char *source);

/* Enqueues it `count` times, then waits. */
void workload_launch(const Workload *workload, int count);

/* A 2D image if its depth is 1. The formats' names are those of kernel files. */
cl_mem workload_image(cl_context context, const char *format, const size_t extent[3], void *pixels);

cl_mem workload_first_output(const Workload *workload);

/* Every element of every output, as doubles. */
GArray *workload_results(const Workload *workload);
