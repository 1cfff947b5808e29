#pragma once

#include "abi/extensions.h"
#include "api/info.h"
#include "core/device.h"
#include "core/object.h"

extern Platform the_platform;

/* NULL means our platform, for applications that link to the library directly. */
cl_int check_platform(const Platform *platform);

/* The root devices of a type. Fails if there is none. */
cl_int find_devices(cl_device_type type, Device *found[MAX_SITES], cl_uint *count);

/* The registry's entries of these kinds, in the three forms that queries have for them. */
cl_int info_capability_words(InfoRequest request, CapabilityKind kinds);
cl_int info_capability_versions(InfoRequest request, CapabilityKind kinds);
cl_int info_capability_pointers(InfoRequest request, CapabilityKind kinds);
