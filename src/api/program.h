/* Checks that the program entry points share. */
#pragma once

#include "api/entry.h"

/* An empty list passes. */
cl_int check_devices_in_context(const Context *context, cl_uint count, const cl_device_id *devices);
