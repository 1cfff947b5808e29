/* What the tests of the runtime share. */
#pragma once

#include "support/process.h"
#include "support/registry.h"

cl_command_queue new_queue(cl_command_queue_properties flags);
cl_event new_user_event(void);
cl_int status_of(cl_event event);
cl_int first_int(cl_mem buffer);

#define INCREMENT_SOURCE "kernel void add(global int *p) { p[get_global_id(0)]++; }"

/* A kernel that adds 1 to each element of a buffer of ints, set to the given one. */
cl_kernel new_increment(cl_mem buffer);
cl_int enqueue_items(cl_command_queue queue, cl_kernel kernel, size_t count, cl_event after,
                     cl_event *event);
