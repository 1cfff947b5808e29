/* The rows of --calls: what applications ask of a platform besides running their own code. */
#pragma once

#include <stdbool.h>

#include "measure.h"
#include "workload.h"

/* The names of the rows that match one of the glob patterns, or of all if there is none. */
GStrv calls_list(char **patterns);

/* As measure_kernel, but FIGURE_RUN is in the table's unit: microseconds unless the name says
 * otherwise. It is infinite where the platform lacks the feature. */
void measure_call(cl_device_type device_type, const char *name, const char *results_path,
                  double figures[FIGURE_COUNT]);

typedef enum StoreKind { HOST, BUFFER, IMAGE, SVM } StoreKind;

/* Bytes on the host or in SVM, or a memory object. An image is a square of RGBA8 pixels. */
typedef struct Store {
    StoreKind kind;
    unsigned char *bytes;
    cl_mem memory;
} Store;

/* What a step works on. `from` starts random and `to` zeroed; the platforms must agree on `to`
 * after one step. A size is in bytes, or for steps that repeat something, a count. */
typedef struct Rig {
    Workload workload;
    cl_device_id device;
    size_t size, bytes, square[3];
    Store from, to;
    bool is_absent;
} Rig;

typedef struct Call {
    const char *name;
    void (*step)(Rig *rig);
    size_t sizes[3];
    StoreKind from, to;
    /* Built as the kernel `run`, with `to` as its argument. */
    const char *source;
    /* Gives the figure, where that is not the time of a step. */
    double (*figure)(Rig *rig);
} Call;

/* A kernel that exercises built-in functions, with its launch described as in a kernel file. */
typedef struct Function {
    const char *name, *source;
} Function;

/* Each ends with an empty row. */
extern const Call calls[];
extern const Function functions[];
