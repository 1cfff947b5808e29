/* A variant is a kernel's code for one set of facts. Whichever thread first needs it claims and
 * makes it, be that the application's or the background's, and any other waits. */
#include "core/compile/announce.h"
#include "core/compile/background.h"
#include "core/compile/lock.h"
#include "core/debug_settings.h"
#include "core/programs/executable_parts.h"
#include "core/trace/trace.h"

#include <stdlib.h>
#include <string.h>

typedef enum VariantState {
    VARIANT_WANTED, /* Nobody is making it, though it may be queued. */
    VARIANT_CLAIMED,
    VARIANT_DONE,
    VARIANT_INTERRUPTED, /* Done, and failed; a blocking call tries again in a new variant. */
} VariantState;

struct Variant {
    Errand errand;
    Variant *next;
    Executable *executable;
    uint32_t kernel_index;
    _Atomic VariantState state;
    atomic_uint claimed_in, queued_in; /* Epochs. */
    atomic_bool is_withdrawn;
    KernelCode code;
    Installed installed;
    Announcement *announcement;
    char *log;
};

void variants_free(Variant *newest) {
    for (Variant *variant = newest, *next; variant; variant = next) {
        next = variant->next;
        announce_withdraw(variant->announcement);
        executable_uninstall(variant->executable, &variant->installed);
        free(variant->log);
        free(variant);
    }
}

static Writer kernel_request(const Executable *executable, uint32_t index, const CodeFacts *facts) {
    Writer request = executable_start_request(executable, REQUEST_KERNEL);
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
    const Executable *executable = variant->executable;
    variant->announcement = announce_to_debugger(&variant->installed.on_host);
    if (executable->is_debugged || debug_settings()->perf_map)
        announce_to_perf(&variant->installed.on_host,
                         executable->summary.kernels[variant->kernel_index].name,
                         tier_name(variant->code.facts.tier));
}

static TraceSpan begin_span(const Variant *variant, Activity activity) {
    return trace_begin_code(activity, &variant->executable->summary.kernels[variant->kernel_index],
                            &variant->code.facts);
}

static void finish(Variant *variant, Answer answer, TraceSpan span) {
    KernelCode *code = &variant->code;
    const Executable *executable = variant->executable;
    Installed *installed = &variant->installed;
    if (!executable->device) code->host_bytes = answer.reply.result.size;
    executable_install(executable, answer, &code->info, installed, &variant->log);
    if (executable->device)
        code->module = installed->on_device;
    else if ((code->entry = (KernelEntry *)loader_find(&installed->on_host, KERNEL_ENTRY_SYMBOL)))
        announce(variant);
    if (!code->entry) code->failure = variant->log ? variant->log : "error: out of memory\n";
    trace_end(span, trace_outcome(code->entry, answer.was_cached));
    compile_lock();
    variant->state =
        answer.interrupted || (code->failure && !variant->log) ? VARIANT_INTERRUPTED : VARIANT_DONE;
    compile_wake();
    compile_unlock();
}

static void make(Variant *variant, Activity activity) {
    if (!claim(variant)) return;
    TraceSpan span = begin_span(variant, activity);
    const Executable *executable = variant->executable;
    Writer request = kernel_request(executable, variant->kernel_index, &variant->code.facts);
    finish(variant, executable_ask(executable, &request), span);
}

static void make_in_background(Errand *errand) {
    Variant *variant = (Variant *)errand;
    if (!variant->executable->abandoned && !variant->is_withdrawn)
        make(variant, ACTIVITY_BACKGROUND_CODE);
    executable_drop_reference(variant->executable);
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
        finish(variant, answer, begin_span(variant, ACTIVITY_CODE));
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
    make(variant, ACTIVITY_CODE);
    return &variant->code;
}

void executable_hasten_code(Executable *executable, const KernelInfo *kernel,
                            const CodeFacts *facts, uint64_t time) {
    Variant *variant = find_variant(executable, kernel - executable->summary.kernels, facts);
    if (!variant || variant->state != VARIANT_WANTED || variant->queued_in != compile_epoch())
        return;
    compile_lock();
    background_hasten(&variant->errand, time);
    compile_unlock();
}

bool executable_withdraw_code(Executable *executable, const KernelInfo *kernel,
                              const CodeFacts *facts) {
    Variant *variant = find_variant(executable, kernel - executable->summary.kernels, facts);
    if (!variant || variant->state != VARIANT_WANTED) return false;
    variant->is_withdrawn = true;
    return true;
}
