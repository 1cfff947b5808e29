#pragma once

#include "core/device.h"
#include "core/object.h"

extern Platform the_platform;

/* NULL means our platform, for applications that link to the library directly. */
cl_int check_platform(const Platform *platform);

/* The root devices of a type. Fails if there is none. */
cl_int find_devices(cl_device_type type, Device *found[MAX_SITES], cl_uint *count);
