/* What executable.c, which keeps an executable, shares with variants.c, which gets it code. */
#pragma once

#include "abi/binary.h"
#include "core/compile/compiler.h"
#include "core/compile/loader.h"
#include "core/device.h"
#include "core/programs/executable.h"

typedef struct Variant Variant;

/* Code or variables in the host's memory or, for a twin, in its accelerator's. */
typedef struct Installed {
    Loaded on_host;
    DeviceModule *on_device;
} Installed;

typedef struct KernelState {
    _Atomic(Variant *) variants; /* Newest first. It grows under the lock and never shrinks. */
    _Atomic(void *) slot;
} KernelState;

struct Executable {
    atomic_uint references; /* The program's, and one for each queued variant. */
    atomic_bool abandoned;  /* By the program. */
    bool unoptimised, is_debugged, has_argument_info;
    Digest digest;
    Summary summary;
    KernelState *kernels;
    Installed variables;
    _Atomic(Executable *) twins[MAX_SITES];
    /* A twin holds a reference to its original, whose summary and binary it uses. */
    Executable *original;
    const Device *device;
    Isa isa;
    size_t binary_size;
    unsigned char binary[];
};

Writer executable_start_request(const Executable *executable, RequestKind kind);
/* Takes over the request. */
Answer executable_ask(const Executable *executable, Writer *request);

/* Loads the object in an answer and frees that. On failure `log` says why, if memory allows. */
bool executable_install(const Executable *executable, Answer answer, CodeInfo *info,
                        Installed *installed, char **log);
void executable_uninstall(const Executable *executable, Installed *installed);

void executable_drop_reference(Executable *executable);
void variants_free(Variant *newest);
