/* The steps that any OpenCL program takes before it gets to work. Errors end the program. */
#pragma once

#include <CL/cl.h>

typedef struct Setup {
    char platform_name[256], device_name[256];
    cl_uint compute_units;
    cl_context context;
    cl_command_queue queue;
    cl_kernel kernel;
} Setup;

void check(cl_int status, const char *step);

/* Builds one kernel for the first platform that the ICD loader finds. Of the devices that are of
 * the same type as its default one, it takes the one with this number, counting round. */
Setup setup_create(unsigned device_number, const char *source, const char *kernel_name);
void setup_release(const Setup *setup);

cl_mem setup_buffer(const Setup *setup, size_t size, void *contents);
