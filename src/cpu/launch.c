#include "cpu/launch.h"

#include "abi/processor.h"
#include "core/commands/printf.h"
#include "core/error.h"
#include "core/numbers.h"
#include "core/programs/kernel.h"
#include "core/programs/tiers.h"
#include "core/threads/sync.h"
#include "core/trace/trace.h"
#include "cpu/arena.h"
#include "cpu/faults.h"
#include "cpu/shape.h"
#include "cpu/stack.h"
#include "cpu/sums.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Tiles cost a little each, so there are only as many as balance needs, and for a short launch just
 * enough to have its start timed. */
enum { MIN_TILES = 4, MAX_TILES_PER_CORE = 64, MIN_TILE_NANOSECONDS = 500 };

/* Programs that are written for a CPU launch a work-item or so for each core, with a long loop. */
enum { FEW_ITEMS_PER_CORE = 4 };

/* A long launch asks for tuned code while it runs, and changes to it. It may be the only one. */
enum { LONG_LAUNCH = 8 * MILLISECOND };

/* The application's threads may have small stacks, so a larger frame gets its own in the arena,
 * with room for a signal handler. */
enum { MAX_BORROWED_STACK = 16 << 10, SPARE_STACK = 256 << 10 };

typedef struct Run {
    LaunchBlock block;
    const Device *device;
    const Command *command;
    _Atomic(const KernelCode *) code;
    uint64_t long_after; /* When the launch will count as long. 0 if it is expected to be short. */
    atomic_bool lacks_memory;
    Faults *faults; /* In checked mode. */
    SumCopies *sums;
    const KernelCode *challenger;
    Contest *contest;
} Run;

typedef struct Chunk {
    Run *run;
    const KernelCode *code;
    uint64_t first, end;
    unsigned char *memory;
} Chunk;

static _Atomic(PrintfBuffer *) spare_printf_buffer;

static PrintfBuffer *take_printf_buffer(void) {
    PrintfBuffer *buffer = atomic_exchange(&spare_printf_buffer, NULL);
    if (!buffer) buffer = calloc(1, sizeof *buffer + PRINTF_BUFFER_SIZE);
    if (buffer) buffer->capacity = PRINTF_BUFFER_SIZE;
    return buffer;
}

static void finish_printing(PrintfBuffer *buffer) {
    printf_drain(buffer, NULL, stdout);
    free(atomic_exchange(&spare_printf_buffer, buffer));
}

static uint64_t own_stack_size(const CodeInfo *code) {
    if (code->stack_size <= MAX_BORROWED_STACK) return 0;
    return round_up(code->stack_size + SPARE_STACK, MEMORY_ALIGNMENT);
}

static uint64_t arena_size(const Launch *launch, const KernelCode *code) {
    return saturating_add(launch->local_arguments_size + own_stack_size(&code->info),
                          code_scratch_size(&code->info, launch->range.local));
}

static bool arenas_fit(const Device *device, const Launch *launch, const KernelCode *code) {
    return arena_size(launch, code) <= device->traits.max_allocation / device->cores.count;
}

cl_int launch_prepare(const Device *device, Command *command) {
    Launch *launch = &command->launch;
    if (volume(launch->range.global) < (size_t)FEW_ITEMS_PER_CORE * device->cores.count)
        launch->facts |= FACT_FEW_ITEMS;
    launch->cores = device->cores.count;
    TRY(tiers_prepare(command));
    REQUIRE(arenas_fit(device, launch, launch->code), CL_OUT_OF_RESOURCES,
            "kernel %s needs %" PRIu64 " bytes of private and local memory on each core",
            launch->info->name, arena_size(launch, launch->code));
    return CL_SUCCESS;
}

static const KernelCode *best_code(const Device *device, const Command *command) {
    const Launch *launch = &command->launch;
    const KernelCode *code = tiers_best_code(command);
    return code == launch->code || arenas_fit(device, launch, code) ? code : launch->code;
}

/* Whether other code can run tiles that were cut for the launch's own. */
static bool can_stand_in(const Run *run, const KernelCode *other) {
    bool takes_tiles =
        other->info.crosses_groups
            ? shape_is_whole_packs(&other->info, run->block.global_size, run->block.tile_size)
            : !run->code->info.crosses_groups;
    return takes_tiles && sums_suit(run->sums, other->info.sums) &&
           arenas_fit(run->device, &run->command->launch, other);
}

static const KernelCode *current_code(Run *run) {
    const KernelCode *code = run->code;
    if (!run->long_after || code->facts.tier != TIER_QUICK || clock_now() < run->long_after)
        return code;
    tiers_ask_for_tuning(&run->command->launch);
    const KernelCode *best = tiers_best_code(run->command);
    if (best->facts.tier == TIER_TUNED && can_stand_in(run, best)) run->code = code = best;
    return code;
}

static void run_chunk(void *context) {
    const Chunk *chunk = context;
    Run *run = chunk->run;
    void *scratch = chunk->memory + run->block.local_arguments_size;
    LaunchBlock *block = run->sums ? sums_borrow(run->sums) : &run->block;
    FloatState state = processor_reset_float_state();
    if (run->faults)
        faults_run(run->faults, chunk->code, block, chunk->first, chunk->end, chunk->memory,
                   scratch);
    else
        chunk->code->entry(block, chunk->first, chunk->end, chunk->memory, scratch);
    processor_restore_float_state(state);
    processor_finish_streaming();
    if (run->sums) sums_return(block);
}

static void run_tiles_with(Run *run, const KernelCode *code, uint64_t first, uint64_t end) {
    unsigned char *arena =
        arena_reserve(arena_size(&run->command->launch, code) + 2 * (size_t)MEMORY_MARGIN);
    if (!arena) {
        run->lacks_memory = true;
        return;
    }
    uint64_t stack_size = own_stack_size(&code->info);
    Chunk chunk = {run, code, first, end, arena + stack_size + MEMORY_MARGIN};
    if (stack_size)
        stack_call(arena, stack_size, run_chunk, &chunk);
    else
        run_chunk(&chunk);
}

static void run_tiles(void *context, uint64_t first, uint64_t end) {
    Run *run = context;
    if (!run->challenger) {
        run_tiles_with(run, current_code(run), first, end);
        return;
    }
    while (first < end) {
        Turn turn = contest_turn(run->contest, first, volume(run->block.tile_count));
        uint64_t tiles = MIN(turn.end, end) - first, start = clock_of_thread();
        run_tiles_with(run, turn.side == SIDE_HOLDER ? run->code : run->challenger, first,
                       first + tiles);
        contest_score(run->contest, turn.side, tiles, clock_of_thread() - start);
        first += tiles;
    }
}

static void lay_out(Run *run, const CodeInfo *code, uint64_t expected_time) {
    LaunchBlock *block = &run->block;
    const Range *range = &run->command->launch.range;
    uint64_t tiles =
        MIN(expected_time / MIN_TILE_NANOSECONDS, run->device->cores.count * MAX_TILES_PER_CORE);
    if (code->crosses_groups)
        shape_choose_tile_size(code, range->global, MAX(tiles, MIN_TILES), block->tile_size);
    else
        memcpy(block->tile_size, range->local, sizeof block->tile_size);
    for (int axis = 0; axis < 3; axis++) {
        block->global_size[axis] = range->global[axis];
        block->global_offset[axis] = range->offset[axis];
        block->local_size[axis] = range->local[axis];
        block->group_count[axis] = divide_up(range->global[axis], range->local[axis]);
        block->tile_count[axis] = divide_up(range->global[axis], block->tile_size[axis]);
    }
    block->work_dim = range->dimensions;
}

const char *launch_run(const Device *device, const Command *command) {
    const Launch *launch = &command->launch;
    const KernelCode *code = best_code(device, command);
    uint64_t expected_time = tiers_estimate(launch);
    Run run = {.block.arguments = command->data,
               .block.local_arguments_size = launch->local_arguments_size,
               .block.on_fault = faults_handle,
               .device = device,
               .command = command,
               .code = code,
               .long_after = loop_is_shared(expected_time) ? clock_now() + LONG_LAUNCH : 0};
    Faults faults;
    if (launch->facts & FACT_CHECKED) run.faults = faults_start(&faults);
    if (launch->info->uses_printf && !(run.block.printf_buffer = take_printf_buffer()))
        return "there is no memory for the kernel's printf output";

    Title *title = tiers_contested_title(launch, code);
    const KernelCode *challenger = title ? title->challenger : NULL;
    /* Code that runs single work-items takes any tiles. */
    bool takes_any_tiles = code->info.lanes * code->info.parts * code->info.rows == 1;
    lay_out(&run, challenger && takes_any_tiles ? &challenger->info : &code->info, expected_time);
    run.sums = sums_begin(command, code->info.sums, &run.block, device->cores, expected_time);
    if (challenger && can_stand_in(&run, challenger)) {
        run.challenger = challenger;
        run.contest = &title->contest;
    }
    uint64_t time = loop_run(
        &(Loop){run_tiles, &run, volume(run.block.tile_count), expected_time, device->cores});

    if (run.sums) sums_end(run.sums);
    if (run.block.printf_buffer) finish_printing(run.block.printf_buffer);
    if (challenger)
        title_award(title, challenger, run.challenger ? contest_judge(run.contest) : SIDE_HOLDER);
    tiers_account(launch, run.code, time);
    if (trace_is_on) trace_note_code(run.code);
    if (run.faults && faults_report(run.faults, launch->info, launch->range.dimensions))
        return "the kernel failed a check; the report is on stderr";
    return run.lacks_memory ? "there is no memory for the kernel's private and local variables"
                            : NULL;
}
