#include "abi/processor.h"
#include "core/error.h"
#include "core/programs/executable_parts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static Bytes binary_of(const Executable *executable) {
    if (executable->original) executable = executable->original;
    return (Bytes){executable->binary, executable->binary_size};
}

Writer executable_start_request(const Executable *executable, RequestKind kind) {
    Writer request = {0};
    write_number(&request, kind);
    write_digest(&request, executable->digest);
    return request;
}

Answer executable_ask(const Executable *executable, Writer *request) {
    Answer answer = compiler_ask(request, binary_of(executable));
    free(request->data);
    return answer;
}

static bool load(const Executable *executable, Bytes object, Installed *installed, char **log) {
    const Device *device = executable->device;
    if (device) return (installed->on_device = device->accelerator->load(device, object, log));
    Loaded loaded;
    char fault[LOADER_FAULT_BYTES];
    errno = 0;
    bool done = loader_load(object, &executable->variables.on_host, executable->is_debugged,
                            &loaded, fault);
    if (!done && errno != ENOMEM) *log = strdup(fault);
    installed->on_host = loaded;
    return done;
}

bool executable_install(const Executable *executable, Answer answer, CodeInfo *info,
                        Installed *installed, char **log) {
    Reader result = reader_of(answer.reply.result);
    read_value(&result, info, sizeof *info);
    bool compiled = answer.reply.status == REPLY_DONE;
    bool done = compiled && load(executable, read_bytes(&result), installed, log);
    if (!compiled) *log = strdup(answer.reply.log);
    free(answer.storage);
    return done;
}

void executable_uninstall(const Executable *executable, Installed *installed) {
    loader_unload(&installed->on_host);
    if (installed->on_device)
        executable->device->accelerator->unload(executable->device, installed->on_device);
}

/* Gives an original or a twin what it has of its own. */
static bool furnish(Executable *executable, char **log) {
    executable->kernels = calloc(executable->summary.kernel_count + 1, sizeof(KernelState));
    if (!executable->kernels || !executable->summary.has_variables) return executable->kernels;
    Writer request = executable_start_request(executable, REQUEST_VARIABLES);
    write_number(&request, executable->device ? executable->isa : processor_isa());
    return executable_install(executable, executable_ask(executable, &request), &(CodeInfo){0},
                              &executable->variables, log);
}

static bool set_up(Executable *executable, char **log) {
    Binary binary;
    errno = 0;
    if (binary_read(binary_of(executable), &binary) ||
        !summary_read(binary.summary, &executable->summary)) {
        if (errno != ENOMEM) *log = strdup("error: the binary's list of kernels cannot be read\n");
        return false;
    }
    executable->unoptimised = binary.flags & BINARY_UNOPTIMISED;
    executable->is_debugged = binary.flags & BINARY_DEBUG;
    executable->has_argument_info = binary.flags & BINARY_ARGUMENT_INFO;
    executable->digest = digest_add(NO_DIGEST, binary_of(executable));
    return furnish(executable, log);
}

Executable *executable_create(Bytes binary, char **log) {
    *log = NULL;
    Executable *executable = malloc(sizeof *executable + binary.size);
    if (!executable) return NULL;
    *executable = (Executable){.references = 1, .isa = ISA_COUNT, .binary_size = binary.size};
    memcpy(executable->binary, binary.data, binary.size);
    if (set_up(executable, log)) return executable;
    executable_release(executable);
    return NULL;
}

void executable_drop_reference(Executable *executable) {
    if (atomic_fetch_sub(&executable->references, 1) > 1) return;
    for (uint32_t i = 0; executable->kernels && i < executable->summary.kernel_count; i++) {
        variants_free(executable->kernels[i].variants);
        free(executable->kernels[i].slot);
    }
    free(executable->kernels);
    executable_uninstall(executable, &executable->variables);
    if (executable->original)
        executable_drop_reference(executable->original);
    else
        summary_free(&executable->summary);
    free(executable);
}

void executable_release(Executable *executable) {
    executable->abandoned = true;
    for (unsigned site = 0; site < MAX_SITES; site++)
        if (executable->twins[site]) executable_release(executable->twins[site]);
    executable_drop_reference(executable);
}

static cl_int create_twin(Executable *original, const Device *device, Isa isa) {
    Executable *twin = malloc(sizeof *twin);
    REQUIRE_ALLOCATED(twin);
    original->references++;
    *twin = (Executable){.references = 1,
                         .unoptimised = original->unoptimised,
                         .digest = original->digest,
                         .summary = original->summary,
                         .original = original,
                         .device = device,
                         .isa = isa};
    char *log = NULL;
    bool is_ready = furnish(twin, &log);
    if (!is_ready ||
        !atomic_compare_exchange_strong(&original->twins[device->site], &(Executable *){0}, twin))
        executable_release(twin);
    cl_int status =
        is_ready ? CL_SUCCESS
                 : fail(CL_OUT_OF_RESOURCES, "the program cannot be loaded on the device: %s",
                        log ? log : "out of memory");
    free(log);
    return status;
}

cl_int executable_for(Executable **executable, const Device *accelerator, Isa isa) {
    if (!(*executable)->twins[accelerator->site]) TRY(create_twin(*executable, accelerator, isa));
    *executable = (*executable)->twins[accelerator->site];
    return CL_SUCCESS;
}

Isa executable_device_isa(const Executable *executable) { return executable->isa; }

const DeviceModule *executable_device_variables(const Executable *executable) {
    return executable->variables.on_device;
}

bool executable_is_unoptimised(const Executable *executable) { return executable->unoptimised; }

bool executable_has_argument_info(const Executable *executable) {
    return executable->has_argument_info;
}

uint64_t executable_variables_size(const Executable *executable) {
    return executable->summary.variables_size;
}

uint32_t executable_kernel_count(const Executable *executable) {
    return executable->summary.kernel_count;
}

const KernelInfo *executable_kernel(const Executable *executable, uint32_t index) {
    return &executable->summary.kernels[index];
}

const KernelInfo *executable_find_kernel(const Executable *executable, const char *name) {
    for (uint32_t i = 0; i < executable->summary.kernel_count; i++)
        if (strcmp(executable->summary.kernels[i].name, name) == 0)
            return &executable->summary.kernels[i];
    return NULL;
}

_Atomic(void *) *executable_kernel_state(Executable *executable, const KernelInfo *kernel) {
    return &executable->kernels[kernel - executable->summary.kernels].slot;
}
