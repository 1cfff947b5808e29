/* How the rows of --calls are written. A step does one thing as an application would, and waits for
 * its end. */
#pragma once

#include "workload.h"

#include <stdbool.h>

/* The last is a buffer in the application's own memory. */
typedef enum StoreKind { HOST, BUFFER, IMAGE, SVM, IN_PLACE } StoreKind;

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
    /* Gives the number to print, where that is not the time of a step. */
    double (*figure)(Rig *rig);
} Call;

/* A kernel that exercises built-in functions, with its launch described as in a kernel file. */
typedef struct BuiltinCall {
    const char *name, *source;
} BuiltinCall;

/* Each ends with an empty row. */
extern const Call memory_calls[], launch_calls[];
extern const BuiltinCall builtin_calls[];

#define CONTEXT (rig->workload.context)
#define QUEUE (rig->workload.queue)
#define NO_EVENTS 0, NULL, NULL

/* Runs clEnqueue`command` on the rig's queue, and waits. */
#define RUN(command, ...) \
    (CHECK(clEnqueue##command(QUEUE, __VA_ARGS__, NO_EVENTS)), CHECK(clFinish(QUEUE)))
#define STEP(name, ...) \
    static void name(Rig *rig) { __VA_ARGS__; }

enum { K = 1 << 10, M = 1 << 20 };
