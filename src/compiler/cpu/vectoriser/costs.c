#include "compiler/cpu/vectoriser/costs.h"

#include "compiler/cpu/vectoriser/access.h"

/* Cycles, from a processor that retires three scalar or two vector instructions in each. */
static const double scalar_instruction = 0.33, vector_instruction = 0.5;
static const double gathered_lane = 1.5, serial_lane = 2, slow_instruction_factor = 10;
/* A loop's guessed length, and the waste from lanes that leave it early. */
static const double iterations = 16, divergence_factor = 1.5, unlikely_factor = 0.01;

bool costs_is_unlikely(const Node *node) {
    if (node->predecessor_count != 1 || node->dominator->successor_count != 2) return false;
    Value branch = LLVMGetBasicBlockTerminator(node->dominator->block);
    Value weights = LLVMGetMetadata(branch, ir_metadata_kind(branch, "prof"));
    if (!weights) return false;
    int last = LLVMGetNumOperands(weights) - 1;
    bool is_second = node->dominator->successors[1] == node;
    return LLVMConstIntGetZExtValue(LLVMGetOperand(weights, last - !is_second)) * 1000 <
           LLVMConstIntGetZExtValue(LLVMGetOperand(weights, last - is_second));
}

const double *costs_frequencies(const Shapes *shapes) {
    double *frequencies = POOL_NEW(shapes->pool, double, shapes->flow->count);
    frequencies[0] = 1;
    for (unsigned i = 1; i < shapes->flow->count; i++) {
        const Node *node = shapes->flow->nodes[i];
        const Node *from = node->dominator;
        while (from->loop && !loop_contains(from->loop, node)) from = from->loop->header->dominator;
        frequencies[i] = frequencies[from->index] * (node_is_header(node) ? iterations : 1) *
                         (costs_is_unlikely(node) ? unlikely_factor : 1);
    }
    return frequencies;
}

double costs_registers(const Shapes *shapes, Value value) {
    Type type = LLVMTypeOf(value);
    const Target *target = shapes->kernel->target;
    if (shape_of(shapes, value)->spread != SPREAD_VARYING || !LLVMTypeIsSized(type)) return 0;
    if (ir_is(type, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(type) == 1)
        return !target->has_mask_registers;
    double bytes = ir_size(shapes->kernel->module, type) * shapes->options.pack.lanes;
    return MAX(1, bytes / target->register_bytes);
}

static double slowness(Value instruction) {
    bool is_slow = ir_opcode(instruction) == LLVMFDiv ||
                   ir_calls_prefix(instruction, "llvm.sqrt.") ||
                   (ir_is_division(instruction) && !LLVMIsConstant(LLVMGetOperand(instruction, 1)));
    return is_slow ? slow_instruction_factor : 1;
}

static unsigned component_count(Value instruction) {
    bool is_run = ir_address(instruction) && ir_is_aggregate(ir_accessed_type(instruction));
    return is_run ? ir_member_count(ir_accessed_type(instruction)) : 1;
}

static double access_cycles(const Shapes *shapes, Value access) {
    unsigned lanes = shapes->options.pack.lanes;
    const Shape *address = shape_of(shapes, ir_address(access));
    if (!ir_is_plain_access(access)) return shape_is_scalar(address) ? lanes : lanes * serial_lane;
    if (shape_is_scalar(address)) return vector_instruction;
    unsigned count = component_count(access);
    uint64_t bytes = ir_size(shapes->kernel->module, ir_accessed_type(access)) / count;
    double shuffles = vector_instruction * count * g_bit_storage(count);
    if (address->spread == SPREAD_VARYING) return lanes * gathered_lane + shuffles;
    return windows_suit(address->offsets, lanes, bytes, count) ? shuffles : lanes + shuffles;
}

static double register_cycles(const Shapes *shapes, Value instruction) {
    if (ir_address(instruction)) return access_cycles(shapes, instruction);
    if (shape_of(shapes, instruction)->spread != SPREAD_VARYING) return scalar_instruction;
    return vector_instruction * slowness(instruction) *
           MAX(1, costs_registers(shapes, instruction));
}

static bool is_free(Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    return opcode == LLVMPHI || opcode == LLVMBitCast || opcode == LLVMFreeze ||
           opcode == LLVMRet || opcode == LLVMExtractValue || opcode == LLVMInsertValue ||
           opcode == LLVMAddrSpaceCast || opcode == LLVMGetElementPtr || opcode == LLVMBr;
}

static double waste_in(const Shapes *shapes, const Node *node) {
    for (const Loop *loop = node->loop; loop; loop = loop->parent)
        if (shapes->divergence[loop->header->index].loop_diverges) return divergence_factor;
    return 1;
}

typedef struct Tally {
    Costs costs;
    double work_by_bytes[sizeof(double) + 1];
} Tally;

static void count_instruction(Tally *tally, const Shapes *shapes, Value instruction,
                              double frequency, double waste) {
    Costs *costs = &tally->costs;
    const Shape *shape = shape_of(shapes, instruction);
    double cycles =
        frequency * waste * register_cycles(shapes, instruction) / shapes->options.pack.lanes;
    bool is_atomic = ir_address(instruction) && !ir_is_plain_access(instruction);
    costs->one_lane += frequency * (is_atomic ? serial_lane
                                              : scalar_instruction * slowness(instruction) *
                                                    component_count(instruction));
    costs->vector += cycles;
    if (shape->spread != SPREAD_VARYING) return;
    costs->vector_instructions++;
    if (!shape->by_row) costs->shared_by_rows += cycles;
    if (ir_address(instruction) && shape_of(shapes, ir_address(instruction))->is_guarded)
        costs->guarded += cycles;
    Type type = ir_address(instruction) ? ir_accessed_type(instruction) : LLVMTypeOf(instruction);
    if (ir_opcode(instruction) == LLVMICmp || ir_opcode(instruction) == LLVMFCmp)
        type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    if (LLVMTypeIsSized(type))
        tally->work_by_bytes[MIN(sizeof(double), ir_size(shapes->kernel->module, type))] +=
            frequency;
}

Costs costs_estimate(const Shapes *shapes) {
    const double *frequencies = costs_frequencies(shapes);
    Tally tally = {0};
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const Node *node = shapes->flow->nodes[i];
        FOR_EACH_INSTRUCTION(instruction, node->block) {
            if (!is_free(instruction))
                count_instruction(&tally, shapes, instruction, frequencies[i],
                                  waste_in(shapes, node));
        }
    }
    /* The widest elements that make up a fair share of the work. */
    static const double fair_share = 0.2;
    double total = 0;
    for (size_t bytes = 0; bytes <= sizeof(double); bytes++) total += tally.work_by_bytes[bytes];
    double wider = 0;
    unsigned bytes = sizeof(double);
    while (bytes > 1 && (wider += tally.work_by_bytes[bytes]) < total * fair_share) bytes--;
    tally.costs.widest_bytes = next_power_of_two(bytes);
    return tally.costs;
}
