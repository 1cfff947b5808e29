/* How the library tells `sorrel run` what it spends time on.
 *
 * Each process writes records straight into a mapped file, a sheet, in the folder that
 * TRACE_VARIABLE names. So a record costs no system call, and a crash loses none. A sheet stays
 * locked (flock) for as long as it is mapped, and the folder for as long as it has a reader. */
#pragma once

#include "abi/code.h"

#include <stdatomic.h>

#define TRACE_VARIABLE "SORREL_TRACE_FOLDER"

enum { TRACE_SHEET_SIZE = 256 << 10, TRACE_MAX_NAME = 4096 };

typedef enum Activity {
    ACTIVITY_LAUNCH,
    ACTIVITY_TRANSFER,
    ACTIVITY_BUILD, /* Of a program, down to its portable module. */
    ACTIVITY_CODE,  /* Getting a kernel's machine code. */
    ACTIVITY_BACKGROUND_CODE,
    ACTIVITY_COUNT,
} Activity;

typedef enum Outcome { OUTCOME_DONE, OUTCOME_CACHED, OUTCOME_FAILED } Outcome;

typedef struct TraceRecord {
    uint32_t size; /* With the name and padding. */
    uint8_t activity, outcome, tier, isa;
    uint64_t start, end; /* Monotonic nanoseconds. The end is 0 until it has come. */
    /* The records of one queue and thread never overlap. The queue is 0 for work outside any, and
     * the thread is 0 for an in-order queue. */
    uint32_t queue, thread;
    uint32_t site;       /* 0 for the CPU, then the GPUs. */
    uint32_t dimensions; /* Of the sizes, for a launch. */
    uint64_t global_size[3], local_size[3];
    uint64_t bytes;
    CodeInfo code; /* No lanes if there is none. */
    char name[];
} TraceRecord;

typedef struct TraceSheet {
    _Atomic uint32_t used; /* Bytes from the sheet's start. */
    atomic_uint writers;
    uint32_t record_size; /* Tells another release's sheets apart. */
    uint32_t process;
    char program[64];
} TraceSheet;
