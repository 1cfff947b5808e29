/* The drivers that the ICD loader is told to load, and asking one of them. */
#pragma once

#include "cli/info/report.h"

#include <stdio.h>

typedef struct Driver {
    char *source;  /* The .icd file or the environment variable that names it. */
    char *library; /* As it is given to dlopen. NULL if the source names none, and then: */
    char *problem;
    /* Whether OCL_ICD_VENDORS and OCL_ICD_FILENAMES name the library when it is loaded alone. */
    bool in_vendors, in_filenames;
} Driver;

/* An array of Driver. It is never empty: if there is no driver, one entry's problem says so. */
GArray *drivers_find(void);

/* Loads the driver into this process, which must not have called OpenCL before. Writes one JSON
 * value a line: a string saying what it is about to do, a report of this driver (which replaces any
 * earlier one), and finally `true`. */
void driver_probe(const Driver *driver, bool with_kernels, FILE *out);
