#include "core/programs/executable.h"
#include "abi/processor.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "abi/binary.h"
#include "core/compile/announce.h"
#include "core/compile/background.h"
#include "core/compile/compiler.h"
#include "core/compile/loader.h"
#include "core/compile/lock.h"
#include "core/debug_settings.h"
#include "core/device.h"
#include "core/error.h"

typedef enum VariantState {
    VARIANT_WANTED, /* Nobody is making it, though it may be queued. */
    VARIANT_CLAIMED,
    VARIANT_DONE,
    VARIANT_INTERRUPTED, /* Done, and failed; a blocking call tries again in a new variant. */
} VariantState;

typedef struct Variant {
    Errand errand;
    struct Variant *next;
    Executable *executable;
    uint32_t kernel_index;
    _Atomic VariantState state;
    atomic_uint claimed_in, queued_in; /* Epochs. */
    KernelCode code;
    Loaded loaded;
    Announcement *announcement;
    char *log;
} Variant;

typedef struct KernelState {
    _Atomic(Variant *) variants; /* Newest first. It grows under the lock and never shrinks. */
    _Atomic(void *) slot;
} KernelState;

struct Executable {
    atomic_uint references; /* The program's, and one for each queued variant. */
    atomic_bool abandoned;  /* By the program. */
    bool unoptimized, is_debugged, has_argument_info;
    Digest digest;
    Summary summary;
    KernelState *kernels;
    Loaded variables;
    _Atomic(Executable *) twins[MAX_SITES];
    /* A twin holds a reference to its original, whose summary and binary it uses. */
    Executable *original;
    const Device *device;
    Isa isa;
    DeviceModule *device_variables;
    size_t binary_size;
    unsigned char binary[];
};

static Bytes binary_of(const Executable *executable) {
    if (executable->original) executable = executable->original;
    return (Bytes){executable->binary, executable->binary_size};
}

static Writer start_request(const Executable *executable, RequestKind kind) {
    Writer request = {0};
    write_number(&request, kind);
    write_digest(&request, executable->digest);
    return request;
}

/* Loads the code in an answer and frees that. On failure `log` says why, if memory allows. */
static bool load_answer(const Executable *executable, Answer answer, CodeInfo *info, Loaded *loaded,
                        char **log) {
    Reader result = reader_of(answer.reply.result);
    read_value(&result, info, sizeof *info);
    char fault[LOADER_FAULT_BYTES];
    bool compiled = answer.reply.status == REPLY_DONE;
    errno = 0;
    bool done = compiled && loader_load(read_bytes(&result), &executable->variables,
                                        executable->is_debugged, loaded, fault);
    if (!done && errno != ENOMEM) *log = strdup(compiled ? fault : answer.reply.log);
    free(answer.storage);
    return done;
}

/* The same for a twin. */
static DeviceModule *load_on_device(const Executable *twin, Answer answer, CodeInfo *info,
                                    char **log) {
    Reader result = reader_of(answer.reply.result);
    read_value(&result, info, sizeof *info);
    DeviceModule *module = NULL;
    if (answer.reply.status == REPLY_DONE)
        module = twin->device->accelerator->load(twin->device, read_bytes(&result), log);
    else
        *log = strdup(answer.reply.log);
    free(answer.storage);
    return module;
}

static void unload_from_device(const Executable *executable, DeviceModule *module) {
    if (executable->device && module)
        executable->device->accelerator->unload(executable->device, module);
}

static bool load_variables(Executable *executable, char **log) {
    Writer request = start_request(executable, REQUEST_VARIABLES);
    write_number(&request, executable->device ? executable->isa : processor_isa());
    Answer answer = compiler_ask(&request, binary_of(executable));
    free(request.data);
    if (executable->device)
        return (executable->device_variables =
                    load_on_device(executable, answer, &(CodeInfo){0}, log));
    Loaded variables;
    if (!load_answer(executable, answer, &(CodeInfo){0}, &variables, log)) return false;
    executable->variables = variables;
    return true;
}

static bool set_up(Executable *executable, char **log) {
    Binary binary;
    errno = 0;
    if (binary_read(binary_of(executable), &binary) ||
        !summary_read(binary.summary, &executable->summary)) {
        if (errno != ENOMEM) *log = strdup("error: the binary's list of kernels cannot be read\n");
        return false;
    }
    executable->unoptimized = binary.flags & BINARY_UNOPTIMISED;
    executable->is_debugged = binary.flags & BINARY_DEBUG;
    executable->has_argument_info = binary.flags & BINARY_ARGUMENT_INFO;
    executable->digest = digest_add(NO_DIGEST, binary_of(executable));
    executable->kernels = calloc(executable->summary.kernel_count + 1, sizeof(KernelState));
    return executable->kernels &&
           (!executable->summary.has_variables || load_variables(executable, log));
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

static void free_kernel(KernelState *kernel) {
    for (Variant *variant = kernel->variants, *next; variant; variant = next) {
        next = variant->next;
        announce_withdraw(variant->announcement);
        loader_unload(&variant->loaded);
        unload_from_device(variant->executable, variant->code.module);
        free(variant->log);
        free(variant);
    }
    free(kernel->slot);
}

static void drop_reference(Executable *executable) {
    if (atomic_fetch_sub(&executable->references, 1) > 1) return;
    for (uint32_t i = 0; executable->kernels && i < executable->summary.kernel_count; i++)
        free_kernel(&executable->kernels[i]);
    free(executable->kernels);
    loader_unload(&executable->variables);
    unload_from_device(executable, executable->device_variables);
    if (executable->original)
        drop_reference(executable->original);
    else
        summary_free(&executable->summary);
    free(executable);
}

void executable_release(Executable *executable) {
    executable->abandoned = true;
    for (unsigned site = 0; site < MAX_SITES; site++)
        if (executable->twins[site]) executable_release(executable->twins[site]);
    drop_reference(executable);
}

static cl_int create_twin(Executable *original, const Device *device, Isa isa) {
    Executable *twin = malloc(sizeof *twin);
    REQUIRE_ALLOCATED(twin);
    original->references++;
    *twin = (Executable){.references = 1,
                         .unoptimized = original->unoptimized,
                         .digest = original->digest,
                         .summary = original->summary,
                         .kernels = calloc(original->summary.kernel_count + 1, sizeof(KernelState)),
                         .original = original,
                         .device = device,
                         .isa = isa};
    char *log = NULL;
    bool is_ready = twin->kernels && (!twin->summary.has_variables || load_variables(twin, &log));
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
    return executable->device_variables;
}

bool executable_is_unoptimized(const Executable *executable) { return executable->unoptimized; }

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

static Writer kernel_request(const Executable *executable, uint32_t index, const CodeFacts *facts) {
    Writer request = start_request(executable, REQUEST_KERNEL);
    write_number(&request, index);
    write_bytes(&request, BYTES_OF(*facts));
    return request;
}

static Variant *find_variant(const Executable *executable, uint32_t index, const CodeFacts *facts) {
    Variant *variant = executable->kernels[index].variants;
    while (variant && memcmp(&variant->code.facts, facts, sizeof *facts) != 0)
        variant = variant->next;
    return variant;
}

/* NULL if memory is short. */
static Variant *find_or_add_variant(Executable *executable, uint32_t index,
                                    const CodeFacts *facts) {
    compile_lock();
    Variant *variant = find_variant(executable, index, facts);
    if ((!variant || variant->state == VARIANT_INTERRUPTED) &&
        (variant = malloc(sizeof *variant))) {
        *variant = (Variant){.next = executable->kernels[index].variants,
                             .executable = executable,
                             .kernel_index = index,
                             .code.facts = *facts};
        executable->kernels[index].variants = variant;
    }
    compile_unlock();
    return variant;
}

/* Whether the caller is the one to make the variant. If not, it is done by now. */
static bool claim(Variant *variant) {
    compile_lock();
    while (variant->state == VARIANT_CLAIMED && variant->claimed_in == compile_epoch())
        compile_wait();
    bool claimed = variant->state < VARIANT_DONE;
    if (claimed) {
        variant->state = VARIANT_CLAIMED;
        variant->claimed_in = compile_epoch();
    }
    compile_unlock();
    return claimed;
}

static void announce(Variant *variant) {
    static const char *const tiers[] = {"one lane", "quick", "tuned"};
    const Executable *executable = variant->executable;
    variant->announcement = announce_to_debugger(&variant->loaded);
    if (executable->is_debugged || debug_settings()->perf_map)
        announce_to_perf(&variant->loaded, executable->summary.kernels[variant->kernel_index].name,
                         tiers[variant->code.facts.tier]);
}

static void finish(Variant *variant, Answer answer) {
    KernelCode *code = &variant->code;
    if (variant->executable->device)
        code->module = load_on_device(variant->executable, answer, &code->info, &variant->log);
    else if (load_answer(variant->executable, answer, &code->info, &variant->loaded, &variant->log))
        code->entry = (KernelEntry *)loader_find(&variant->loaded, KERNEL_ENTRY_SYMBOL);
    if (code->entry && !variant->executable->device) announce(variant);
    if (!code->entry) code->failure = variant->log ? variant->log : "error: out of memory\n";
    compile_lock();
    variant->state =
        answer.interrupted || (code->failure && !variant->log) ? VARIANT_INTERRUPTED : VARIANT_DONE;
    compile_wake();
    compile_unlock();
}

static void make(Variant *variant) {
    if (!claim(variant)) return;
    const Executable *executable = variant->executable;
    Writer request = kernel_request(executable, variant->kernel_index, &variant->code.facts);
    finish(variant, compiler_ask(&request, binary_of(executable)));
    free(request.data);
}

static void make_in_background(Errand *errand) {
    Variant *variant = (Variant *)errand;
    if (!variant->executable->abandoned) make(variant);
    drop_reference(variant->executable);
}

static void queue(Variant *variant) {
    compile_lock();
    if (variant->queued_in != compile_epoch()) {
        variant->errand.run = make_in_background;
        if (background_add(&variant->errand)) {
            variant->executable->references++;
            variant->queued_in = compile_epoch();
        }
    }
    compile_unlock();
}

static const KernelCode *recall(Executable *executable, uint32_t index, const CodeFacts *facts) {
    Writer request = kernel_request(executable, index, facts);
    Answer answer;
    bool cached = compiler_recall(&request, &answer);
    free(request.data);
    if (!cached) return NULL;
    Variant *variant = find_or_add_variant(executable, index, facts);
    if (variant && claim(variant))
        finish(variant, answer);
    else
        free(answer.storage);
    return variant ? &variant->code : NULL;
}

const KernelCode *executable_code(Executable *executable, const KernelInfo *kernel,
                                  const CodeFacts *facts, CodeWait wait) {
    uint32_t index = kernel - executable->summary.kernels;
    Variant *variant = find_variant(executable, index, facts);
    VariantState state = variant ? variant->state : VARIANT_WANTED;
    if (state == VARIANT_DONE || (state == VARIANT_INTERRUPTED && wait != CODE_BLOCKING))
        return &variant->code;
    if (wait == CODE_IF_CACHED) return variant ? NULL : recall(executable, index, facts);

    if (!variant || state == VARIANT_INTERRUPTED)
        variant = find_or_add_variant(executable, index, facts);
    if (!variant) return NULL;
    if (wait == CODE_IN_BACKGROUND) {
        if (variant->queued_in != compile_epoch()) queue(variant);
        return NULL;
    }
    make(variant);
    return &variant->code;
}
