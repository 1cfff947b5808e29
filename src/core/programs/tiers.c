/* A kernel starts with general code that is soon compiled. Its history keeps the facts that have
 * held on every launch. Once general code has run long enough to pay for it, tuned code for those
 * facts is compiled in the background. A launch that breaks a fact falls back to general code and
 * drops that fact for good, so the next request is a wider one.
 *
 * Results never rest on the history: a launch checks the facts of whatever code it runs. So a
 * thread that finds the history busy simply leaves it alone. */
#include "core/programs/tiers.h"

#include "abi/isa.h"
#include "abi/settings.h"
#include "core/error.h"
#include "core/numbers.h"
#include "core/programs/facts.h"
#include "core/threads/loop.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_VARIANTS = 8,
    MAX_VARIANTS_WITH_VALUES = 4, /* After these, sizes and arguments are taken to vary. */
    COST_SCALE = 1024,            /* Costs are per this many work-items. */
    /* A rival gains less than tuning did, so the holder must run longer to pay for it. */
    RIVAL_PRICE_FACTOR = 6,
    /* Tuning adds little to quick code that keeps the vector units busy. */
    COMPUTING_PRICE_FACTOR = 30,
    COST_DECAY = 4, /* One long launch makes the next few count as long. */
};

typedef enum Policy {
    POLICY_ONE_LANE = TIER_ONE_LANE,
    POLICY_QUICK = TIER_QUICK,
    POLICY_TUNED = TIER_TUNED,
    POLICY_ADAPTIVE = TIER_COUNT,
} Policy;

typedef struct History {
    Policy policy;
    _Atomic(const KernelCode *) general;
    /* Oldest first, so most specialised first. */
    Title variants[MAX_VARIANTS];
    _Atomic uint64_t cost; /* In nanoseconds. 0 until a launch has run. */

    atomic_flag is_busy; /* Guards the rest. */
    unsigned variant_count;
    bool has_facts;
    bool is_answered; /* Code for the common facts has been made, or could not be. */
    atomic_bool is_waiting;
    uint64_t untuned_time;
    CodeFacts common, requested;
} History;

static struct {
    Isa isa;
    Policy policy;
} settings;

static void read_settings(void) {
    char name[SETTING_SIZE];
    bool is_fixed = setting_read(SETTING_TIER, name);
    settings.isa = isa_selected();
    settings.policy = is_fixed ? (Policy)tier_from_name(name) : POLICY_ADAPTIVE;
    if (is_fixed && settings.policy == POLICY_ADAPTIVE) setting_reject(SETTING_TIER);
}

static Isa isa_of(const Launch *launch) {
    Isa isa = executable_device_isa(launch->executable);
    return isa_is_ptx(isa) ? isa : settings.isa;
}

static History *history_of(const Launch *launch) {
    return atomic_load_explicit(executable_kernel_state(launch->executable, launch->info),
                                memory_order_acquire);
}

static cl_int start_history(const Launch *launch) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);

    History *history = calloc(1, sizeof *history);
    REQUIRE_ALLOCATED(history);
    history->policy =
        executable_is_unoptimised(launch->executable) ? POLICY_ONE_LANE : settings.policy;
    void *none = NULL;
    if (!atomic_compare_exchange_strong(executable_kernel_state(launch->executable, launch->info),
                                        &none, history))
        free(history);
    return CL_SUCCESS;
}

static bool enter(History *history) {
    return !atomic_flag_test_and_set_explicit(&history->is_busy, memory_order_acquire);
}

static void leave(History *history) {
    atomic_flag_clear_explicit(&history->is_busy, memory_order_release);
}

static bool wants_variant(const History *history) {
    return !history->is_answered && history->variant_count < MAX_VARIANTS;
}

/* Says whether there is an answer yet. Code that could not be made uses up a variant too. */
static bool ask(History *history, const Launch *launch, const CodeFacts *facts, CodeWait wait) {
    const KernelCode *code = executable_code(launch->executable, launch->info, facts, wait);
    if (!code) return false;
    if (history->variant_count < MAX_VARIANTS) {
        Title *title = &history->variants[history->variant_count++];
        title->rivals_left = history->policy == POLICY_ADAPTIVE ? code->info.rivals : 0;
        title->holder = code;
    }
    if (memcmp(facts, &history->common, sizeof *facts) == 0) history->is_answered = true;
    history->untuned_time = 0;
    return true;
}

static void observe(History *history, const Command *command) {
    if (history->has_facts && facts_hold(&history->common, command)) return;
    if (history->has_facts)
        facts_narrow(&history->common, command);
    else
        history->common = facts_of_launch(command, isa_of(&command->launch), TIER_TUNED);
    if (history->variant_count >= MAX_VARIANTS_WITH_VALUES) facts_drop_values(&history->common);
    history->has_facts = true;
    history->is_answered = false;
    const Launch *launch = &command->launch;
    if (history->is_waiting &&
        executable_withdraw_code(launch->executable, launch->info, &history->requested))
        history->is_waiting = false;

    /* An earlier process may have come to the same facts. */
    if (wants_variant(history)) {
        ask(history, launch, &history->common,
            history->policy == POLICY_TUNED ? CODE_BLOCKING : CODE_IF_CACHED);
    }
}

static const KernelCode *find_variant(const History *history, const Command *command) {
    const KernelCode *code;
    for (int i = 0; i < MAX_VARIANTS && (code = history->variants[i].holder); i++)
        if (code->entry && facts_hold(&code->facts, command)) return code;
    return NULL;
}

static const KernelCode *general_code(History *history, const Command *command) {
    static const Tier tiers[] = {[POLICY_ONE_LANE] = TIER_ONE_LANE,
                                 [POLICY_QUICK] = TIER_QUICK,
                                 [POLICY_TUNED] = TIER_TUNED,
                                 [POLICY_ADAPTIVE] = TIER_QUICK};
    const KernelCode *code = history->general;
    if (code && facts_hold(&code->facts, command)) return code;
    const Launch *launch = &command->launch;
    CodeFacts facts = facts_in_general(command, isa_of(launch), tiers[history->policy],
                                       code ? &code->facts : NULL);
    code = executable_code(launch->executable, launch->info, &facts, CODE_BLOCKING);
    /* If the compiler crashed or passed a limit, the simplest code may still be made. */
    if (code && !code->entry && facts.tier != TIER_ONE_LANE) {
        facts.tier = TIER_ONE_LANE;
        code = executable_code(launch->executable, launch->info, &facts, CODE_BLOCKING);
    }
    if (code && code->entry) history->general = code;
    return code;
}

cl_int tiers_prepare(Command *command) {
    const Launch *launch = &command->launch;
    if (!history_of(launch)) TRY(start_history(launch));
    History *history = history_of(launch);
    /* A fixed tier is for testing packs, however many cores there are. */
    if (history->policy != POLICY_ADAPTIVE) command->launch.facts &= ~FACT_FEW_ITEMS;
    if (history->policy >= POLICY_TUNED && enter(history)) {
        observe(history, command);
        leave(history);
    }

    const KernelCode *code = find_variant(history, command);
    if (!code) code = general_code(history, command);
    REQUIRE_ALLOCATED(code);
    REQUIRE(code->entry, CL_OUT_OF_RESOURCES, "no code could be made for kernel %s: %s",
            launch->info->name, code->failure);
    command->launch.code = code;
    return CL_SUCCESS;
}

static void poll_request(History *history, const Launch *launch) {
    if (history->is_waiting && ask(history, launch, &history->requested, CODE_IN_BACKGROUND))
        history->is_waiting = false;
}

const KernelCode *tiers_best_code(const Command *command) {
    const Launch *launch = &command->launch;
    if (launch->code->facts.tier != TIER_QUICK && !launch->code->info.rivals) return launch->code;
    History *history = history_of(launch);
    if (history->is_waiting && enter(history)) {
        poll_request(history, launch);
        leave(history);
    }
    const KernelCode *variant = find_variant(history, command);
    return variant ? variant : launch->code;
}

uint64_t tiers_estimate(const Launch *launch) {
    uint64_t cost = atomic_load_explicit(&history_of(launch)->cost, memory_order_relaxed);
    return cost ? saturating_multiply(cost, volume(launch->range.global)) / COST_SCALE
                : UNKNOWN_TIME;
}

/* About a tenth of what the compile will take, going by the size of the general code. */
static uint64_t tuning_price(const KernelCode *code) {
    return MAX(code->host_bytes * MICROSECOND, (uint64_t)TUNING_PRICE);
}

static void pay_for_tuning(const Launch *launch, uint64_t time) {
    History *history = history_of(launch);
    if (history->policy != POLICY_ADAPTIVE || !enter(history)) return;
    history->untuned_time += time;
    unsigned factor = launch->code->info.only_computes ? COMPUTING_PRICE_FACTOR : 1;
    if (history->untuned_time >= tuning_price(launch->code) * factor && !history->is_waiting &&
        wants_variant(history)) {
        history->requested = history->common;
        history->is_waiting = true;
        poll_request(history, launch);
    }
    if (history->is_waiting)
        executable_hasten_code(launch->executable, launch->info, &history->requested, time);
    leave(history);
}

void tiers_ask_for_tuning(const Launch *launch) {
    pay_for_tuning(launch, tuning_price(launch->code));
}

Title *tiers_contested_title(const Launch *launch, const KernelCode *code) {
    Title *titles = history_of(launch)->variants;
    for (int i = 0; code->info.rivals && i < MAX_VARIANTS; i++)
        if (titles[i].holder == code) return titles[i].rivals_left ? &titles[i] : NULL;
    return NULL;
}

void tiers_account(const Launch *launch, const KernelCode *code, uint64_t time) {
    History *history = history_of(launch);
    uint64_t cost = saturating_multiply(time, COST_SCALE) / volume(launch->range.global);
    uint64_t earlier = atomic_load_explicit(&history->cost, memory_order_relaxed) / COST_DECAY;
    atomic_store_explicit(&history->cost, MAX(MAX(cost, earlier), 1), memory_order_relaxed);

    if (code->facts.tier == TIER_QUICK) pay_for_tuning(launch, time);
    Title *title = tiers_contested_title(launch, code);
    if (title) title_pay(title, launch, time, RIVAL_PRICE_FACTOR * tuning_price(code));
}
