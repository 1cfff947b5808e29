/* One record for every command, validated once, whether it goes to a queue or a command buffer.
 *
 * An entry point builds it on the stack, borrowing the application's data. If it cannot run at
 * once, it is captured: copied with that data, and holding its objects alive. */
#pragma once

#include "abi/kernel.h"
#include "core/object.h"

#include <stdint.h>

typedef enum CommandKind {
    COMMAND_NOTHING, /* Only its place in the order matters: markers, maps, migrations. */
    COMMAND_COPY,
    COMMAND_FILL,
    COMMAND_LAUNCH,
    COMMAND_CALL,
    COMMAND_REPLAY,
} CommandKind;

/* Where commands are carried out: on a device and, if that is an accelerator, in one of its
 * streams. Queues are spread over all but the first, which is for the runtime's own work. */
typedef struct Stream {
    const Device *device;
    unsigned number;
} Stream;

enum { RUNTIME_STREAM = 0, MAX_STREAMS = 8 };

/* Where a box of bytes starts, and how far apart its rows and slices lie. */
typedef struct Place {
    unsigned char *address;
    size_t row_pitch, slice_pitch;
} Place;

/* Every copy between buffers, images, SVM and the host. A fill has no source. */
typedef struct Transfer {
    Place source, target;
    size_t extent[3]; /* Bytes, rows and slices. */
} Transfer;

/* Unused axes have size 1 and offset 0. */
typedef struct Range {
    cl_uint dimensions;
    size_t offset[3], global[3], local[3];
} Range;

typedef struct Launch {
    /* The kernel as it was built for the device. The command's subject keeps both alive. */
    struct Executable *executable;
    const KernelInfo *info;
    Range range;
    uint32_t facts;     /* The FACT_ flags that hold. */
    uint16_t cores;     /* Of a CPU device. */
    bool shares_memory; /* It may talk to the running host through SVM. */
    size_t local_arguments_size;
    const struct KernelCode *code; /* Code that can run it, from the device's `prepare`. */
} Launch;

typedef struct Command Command;

typedef struct HostCall {
    void (*run)(Queue *queue, const Command *command);
    void (*function)(void); /* The application's, which `run` knows the type of. */
    void *user_data;
} HostCall;

struct Command {
    cl_command_type type;
    CommandKind kind;
    bool uses_pin;           /* A copy whose host side its own object has pinned. */
    bool skips_cache;        /* A copy on the CPU whose target no core is going to read. */
    void *subjects[2];       /* What it acts on, or NULL. A transfer's source and target. */
    Memory *const *memories; /* More of them: by index, a launch's arguments, or NULL. */
    size_t memory_count;
    union {
        const void *data; /* A launch's argument block, a fill's pattern or a call's arguments. */
        void *own_data;   /* The same, once captured. */
    };
    size_t data_size;
    union {
        Transfer transfer;
        Launch launch;
        HostCall call;
        CommandBuffer *replayed;
    };
};

enum { MAX_PATTERN_SIZE = 128 };

/* `storage` is aligned as malloc's is, and has this many bytes, a multiple of that alignment. */
size_t command_captured_size(const Command *command);
Command *command_capture(const Command *command, void *storage);
void command_release(const Command *captured);

/* Makes rows as long as possible, by taking in the rows and then the slices that follow at once. */
Transfer command_joined_rows(const Command *command);

/* As the device's operations of the same names, for any kind of command. */
uint64_t command_estimate(const Device *device, const Command *command);
const char *command_run(Queue *queue, const Command *command);
/* For a copy, fill or launch, or an accelerator's replay. `queue` may be NULL. */
const char *command_run_on(Context *context, const Queue *queue, Stream stream,
                           const Command *command);
