/* Runs checked code, and reports the checks that fail. */
#pragma once

#include "core/programs/executable.h"

#include <pthread.h>

enum { MAX_REPORTED_FAULTS = 8 };

typedef struct Fault {
    const CheckSite *site;
    const char *object;
    int64_t offset;
    uint64_t size;
    uint64_t item[3]; /* The global id. */
} Fault;

/* Those of one launch: for each place in the source, the first work-item that failed there. */
typedef struct Faults {
    pthread_mutex_t lock;
    unsigned count;
    Fault list[MAX_REPORTED_FAULTS];
} Faults;

FaultHandler faults_handle;

/* Returns its argument. */
Faults *faults_start(Faults *faults);

/* As the code's entry, but a tile ends at its first fault, which is added to `faults`. */
void faults_run(Faults *faults, const KernelCode *code, const LaunchBlock *block, uint64_t first,
                uint64_t end, void *local_arguments, void *scratch);

/* Prints them to stderr, and returns whether there are any. */
bool faults_report(Faults *faults, const KernelInfo *kernel, unsigned dimensions);
