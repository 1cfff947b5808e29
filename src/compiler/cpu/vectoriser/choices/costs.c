#include "compiler/cpu/vectoriser/choices/costs.h"

#include "abi/rounding.h"
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/lower/undefined.h"

/* Cycles, from a processor that retires three scalar or two vector instructions in each. */
static const double scalar_instruction = 0.33, vector_instruction = 0.4, vector_access = 1;
static const double gathered_lane = 1.5, serial_lane = 2, slow_instruction_factor = 10;
static const double integer_latency = 2, real_latency = 4, table_latency = 12, gather_latency = 60;
static const double block_overhead = 1, transposed_row = 2;
/* What only one lane suffers: branches on data, and loops that walk across its neighbours' data. */
static const double misprediction = 2, cache_miss = 3;
/* A loop's guessed length, and the waste from lanes that leave it early. */
static const double iterations = 16, divergence_factor = 1.5, unlikely_factor = 0.01;

static double frequency_of(const Costs *costs, const Node *node) {
    const Node *from = node->dominator;
    if (!from) return 1;
    while (from->loop && !loop_contains(from->loop, node)) from = from->loop->header->dominator;
    return costs->blocks[from->index].frequency * (node_is_header(node) ? iterations : 1) *
           (node_is_unlikely(node) ? unlikely_factor : 1);
}

double costs_registers(const Shapes *shapes, Value value) {
    Type type = LLVMTypeOf(value);
    const Target *target = shapes->kernel->target;
    if (shape_of(shapes, value)->spread != SPREAD_VARYING || !LLVMTypeIsSized(type)) return 0;
    if (ir_is_condition(type)) return !target->has_mask_registers;
    double bytes = ir_size(shapes->kernel->module, type) * shapes->options.pack.lanes;
    return MAX(1, bytes / target->register_bytes);
}

static double slowness(Value instruction) {
    bool is_slow = ir_opcode(instruction) == LLVMFDiv ||
                   ir_calls_prefix(instruction, "llvm.sqrt.") ||
                   (ir_is_division(instruction) && !LLVMIsConstant(LLVMGetOperand(instruction, 1)));
    return is_slow ? slow_instruction_factor : 1;
}

/* The length of the run that an instruction transposes; 1 if it does not. */
static unsigned transposed_count(Value instruction) {
    if (ir_calls_prefix(instruction, FLAT_PREFIX)) return ir_member_count(LLVMTypeOf(instruction));
    return access_is_flat(instruction) ? 1 : access_run_length(instruction);
}

static double shuffle_cycles(Value instruction) {
    unsigned count = transposed_count(instruction);
    return vector_instruction * count * (g_bit_storage(count) - 1);
}

static double access_cycles(const Shapes *shapes, Value access) {
    unsigned lanes = shapes->options.pack.lanes;
    const Shape *address = shape_of(shapes, ir_address(access));
    if (!ir_is_plain_access(access) && (LLVMIsAtomic(access) || address->spread != SPREAD_OFFSET))
        return shape_is_scalar(address) ? lanes : lanes * serial_lane;
    if (shape_is_scalar(address)) return vector_instruction;
    unsigned count = access_run_length(access);
    uint64_t bytes = ir_size(shapes->kernel->module, ir_accessed_type(access)) / count;
    double shuffles = shuffle_cycles(access);
    double registers =
        MAX(count, (double)bytes * count * lanes / shapes->kernel->target->register_bytes);
    if (address->spread == SPREAD_VARYING) {
        unsigned permutations = access_expected_permutations(shapes, access);
        return permutations ? permutations * vector_access : lanes * gathered_lane + shuffles;
    }
    return shuffles + (windows_suit(address->offsets, lanes, bytes, count)
                           ? registers * vector_access
                           : lanes);
}

bool costs_goes_by_lanes(const Shapes *shapes, Value access) {
    return access_cycles(shapes, access) - shuffle_cycles(access) >=
           MAX(shapes->options.pack.lanes, access_run_length(access) + 1);
}

static double register_cycles(const Shapes *shapes, Value instruction) {
    if (ir_address(instruction)) return access_cycles(shapes, instruction);
    if (ir_calls_prefix(instruction, FLAT_PREFIX)) return shuffle_cycles(instruction);
    if (shape_of(shapes, instruction)->spread != SPREAD_VARYING) return scalar_instruction;
    double registers = MAX(1, costs_registers(shapes, instruction));
    if (joined_moves_elements(instruction))
        registers = MAX(registers, costs_registers(shapes, LLVMGetOperand(instruction, 0)));
    return vector_instruction * slowness(instruction) * registers;
}

static bool is_free(Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    return opcode == LLVMPHI || opcode == LLVMBitCast || opcode == LLVMFreeze ||
           opcode == LLVMRet || opcode == LLVMExtractValue || opcode == LLVMInsertValue ||
           opcode == LLVMAddrSpaceCast || opcode == LLVMGetElementPtr || opcode == LLVMBr ||
           ir_calls_prefix(instruction, CONVERSION_FENCE);
}

/* The code generator folds these into the pointers that it steps through a loop. */
static bool only_forms_address(const Shapes *shapes, Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    if (shape_of(shapes, instruction)->spread == SPREAD_VARYING ||
        (opcode != LLVMAdd && opcode != LLVMSExt && opcode != LLVMZExt))
        return false;
    FOR_EACH_USE(use, instruction) {
        LLVMOpcode user = ir_opcode(LLVMGetUser(use));
        if (user != LLVMGetElementPtr && user != LLVMSExt && user != LLVMZExt) return false;
    }
    return true;
}

static double waste_in(const Shapes *shapes, const Node *node) {
    for (const Loop *loop = node->loop; loop; loop = loop->parent)
        if (shapes->divergence[loop->header->index].loop_diverges) return divergence_factor;
    return 1;
}

typedef struct Tally {
    Costs costs;
    double work_by_bytes[sizeof(double) + 1];
    GHashTable *ready_times; /* Of the vectors of the current block. */
} Tally;

static void count_latency(Tally *tally, BlockCosts *block, Value instruction) {
    unsigned ready = 0;
    for (unsigned i = 0; !LLVMIsAPHINode(instruction) && i < ir_input_count(instruction); i++) {
        void *time = g_hash_table_lookup(tally->ready_times, LLVMGetOperand(instruction, i));
        ready = MAX(ready, GPOINTER_TO_UINT(time));
    }
    bool is_integer = ir_is(ir_element_type(LLVMTypeOf(instruction)), LLVMIntegerTypeKind);
    if (!is_free(instruction) && !ir_address(instruction))
        ready +=
            (is_integer ? integer_latency : real_latency) * (slowness(instruction) > 1 ? 3 : 1);
    if (ir_opcode(instruction) == LLVMLoad &&
        shape_of(tally->costs.shapes, ir_address(instruction))->spread == SPREAD_VARYING)
        ready += access_expected_permutations(tally->costs.shapes, instruction) ? table_latency
                                                                                : gather_latency;
    g_hash_table_insert(tally->ready_times, instruction, GUINT_TO_POINTER(ready));
    block->latency = MAX(block->latency, ready);
}

static void count_width(Tally *tally, Value instruction, double frequency) {
    Type type = ir_data_type(instruction);
    if (ir_is(type, LLVMArrayTypeKind)) type = LLVMGetElementType(type);
    if (LLVMTypeIsSized(type))
        tally->work_by_bytes[MIN(sizeof(double), ir_size(ir_module(instruction), type))] +=
            frequency;
}

static double one_lane_cycles(const Shapes *shapes, Value instruction) {
    double cycles = scalar_instruction * slowness(instruction) * access_run_length(instruction);
    Value address = ir_address(instruction);
    if (!address) return cycles;
    if (!ir_is_plain_access(instruction)) return serial_lane;
    const Shape *shape = shape_of(shapes, address);
    bool walks_across = shape->spread == SPREAD_OFFSET && ir_space(address) == SPACE_GLOBAL &&
                        shape->offsets[1] == (int64_t)ir_size(ir_module(instruction),
                                                              ir_accessed_type(instruction)) &&
                        flow_node_of(shapes->flow, instruction)->loop;
    return walks_across ? cache_miss : cycles;
}

static void count_instruction(Tally *tally, BlockCosts *block, Value instruction) {
    Costs *costs = &tally->costs;
    const Shape *shape = shape_of(costs->shapes, instruction);
    bool is_vector = shape->spread == SPREAD_VARYING;
    if (is_vector) count_latency(tally, block, instruction);
    if (is_free(instruction) || (flow_node_of(costs->shapes->flow, instruction)->loop &&
                                 only_forms_address(costs->shapes, instruction)))
        return;
    costs->one_lane += block->frequency * one_lane_cycles(costs->shapes, instruction);
    ByRows *cycles = is_vector ? &block->vector : &block->scalar;
    bool is_transposing =
        ir_address(instruction) && access_runs_along_rows(costs->shapes, instruction);
    if (is_transposing) cycles->each_row += transposed_row;
    *(shape->by_row && !is_transposing ? &cycles->each_row : &cycles->shared) +=
        register_cycles(costs->shapes, instruction);
    if (!is_vector) return;
    costs->vector_instructions += MAX(1, costs_registers(costs->shapes, instruction));
    costs->longest_run = MAX(costs->longest_run, transposed_count(instruction));
    costs->tests_addresses |=
        ir_address(instruction) && shape_of(costs->shapes, ir_address(instruction))->is_guarded;
    count_width(tally, instruction, block->frequency);
}

static unsigned widest_common_size(const Tally *tally) {
    /* Lanes that fill two registers lose nothing but the chance of a smaller pack. */
    static const double fair_share = 0.2, share_for_eight_bytes = 0.75;
    double total = 0;
    for (size_t bytes = 0; bytes <= sizeof(double); bytes++) total += tally->work_by_bytes[bytes];
    double wider = tally->work_by_bytes[sizeof(double)];
    if (wider > total * share_for_eight_bytes) return sizeof(double);
    unsigned bytes = sizeof(float);
    while (bytes > 1 && (wider += tally->work_by_bytes[bytes]) < total * fair_share) bytes--;
    return next_power_of_two(bytes);
}

double costs_share_of_lanes_used(const Kernel *kernel, unsigned width) {
    uint64_t extent = kernel->extent[0];
    return extent ? (double)extent / (double)round_up(extent, width) : 1;
}

Costs costs_estimate(const Shapes *shapes) {
    g_autoptr(GHashTable) ready_times = g_hash_table_new(NULL, NULL);
    Tally tally = {.costs = {shapes, POOL_NEW(shapes->pool, BlockCosts, shapes->flow->count)},
                   .ready_times = ready_times};
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const Node *node = shapes->flow->nodes[i];
        BlockCosts *block = &tally.costs.blocks[i];
        block->frequency = frequency_of(&tally.costs, node);
        block->scalar.shared = node->successor_count == 1 ? 0 : block_overhead;
        if (shapes->divergence[i].branch_diverges)
            tally.costs.one_lane += block->frequency * misprediction;
        g_hash_table_remove_all(ready_times);
        FOR_EACH_INSTRUCTION(instruction, node->block)
            count_instruction(&tally, block, instruction);
    }
    tally.costs.widest_bytes = widest_common_size(&tally);
    return tally.costs;
}

/* A block takes as long as its longest chain or as issuing all of it, and somewhat longer where the
 * two are close. Each value that finds no register costs about one more instruction for each use,
 * and at least one access.
 */
double costs_of_pack(const Costs *costs, unsigned parts, unsigned rows) {
    static const double spill_factor = 0.5, overlap_loss = 0.25;
    const Shapes *shapes = costs->shapes;
    double registers = shapes->kernel->target->register_count - 2;
    double total = 0;
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const BlockCosts *block = &costs->blocks[i];
        double live = MAX(1, for_rows(block->live_registers, rows) * parts);
        double spilled = MAX(0, live - registers), work = for_rows(block->vector, rows) * parts;
        work += MAX(work * spill_factor * spilled / live, spilled * vector_access);
        double issue = work + for_rows(block->scalar, rows);
        total += block->frequency * waste_in(shapes, shapes->flow->nodes[i]) *
                 (MAX(issue, block->latency) + overlap_loss * MIN(issue, block->latency));
    }
    return total / (shapes->options.pack.lanes * parts * rows);
}
