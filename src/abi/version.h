/* Every version that Sorrel reports. The build defines SORREL_VERSION from the project's own. */
#pragma once

#define OPENCL_VERSION_MAJOR 3
#define OPENCL_VERSION_MINOR 1

#define VERSION_QUOTE(major, minor) #major "." #minor
#define VERSION_TEXT(major, minor) VERSION_QUOTE(major, minor)

#define OPENCL_NUMERIC_VERSION CL_MAKE_VERSION(OPENCL_VERSION_MAJOR, OPENCL_VERSION_MINOR, 0)
#define OPENCL_VERSION_STRING \
    "OpenCL " VERSION_TEXT(OPENCL_VERSION_MAJOR, OPENCL_VERSION_MINOR) " Sorrel " SORREL_VERSION

/* These older queries name the newest language that all earlier ones are a subset of. Without pipes
 * and device-side enqueue that is 1.2. */
#define OPENCL_C_VERSION_STRING "OpenCL C 1.2 Sorrel " SORREL_VERSION
#define OPENCL_C_NUMERIC_VERSION CL_MAKE_VERSION(1, 2, 0)
