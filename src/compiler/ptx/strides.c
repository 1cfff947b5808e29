/* Estimates along which axis a kernel's work-items touch neighbouring global memory. Only speed
 * depends on the answer, so wrapping is ignored, and a loop is judged by its first turn. */
#include "compiler/ir/address.h"
#include "compiler/ir/flow.h"
#include "compiler/ptx/kernel.h"

#include <math.h>

enum { LINE_BYTES = 128, TURNS_OF_A_LOOP = 8 };

/* How much each value grows from one work-item to the next. It is NAN where that is irregular. */
typedef struct Slopes {
    unsigned axis;
    bool steps_by_group; /* The work-groups are one work-item wide. */
    GHashTable *known;
} Slopes;

static double slope_of(const Slopes *slopes, Value value) {
    const double *slope = g_hash_table_lookup(slopes->known, value);
    return slope ? *slope : 0;
}

static double input_slope(const Slopes *slopes, Value instruction, unsigned index) {
    return slope_of(slopes, LLVMGetOperand(instruction, index));
}

static double steepest_input(const Slopes *slopes, Value instruction) {
    double steepest = 0;
    for (unsigned i = 0; i < ir_input_count(instruction); i++) {
        double slope = input_slope(slopes, instruction, i);
        if (isnan(slope) || fabs(slope) > fabs(steepest)) steepest = slope;
    }
    return steepest;
}

static double find_slope(const Slopes *slopes, Value value) {
    if (grid_reads_register(value, slopes->steps_by_group ? "ctaid" : "tid", slopes->axis))
        return 1;
    double steepest = steepest_input(slopes, value);
    if (steepest == 0) return 0;
    int64_t factor;
    switch (ir_opcode(value)) {
    case LLVMAdd: return input_slope(slopes, value, 0) + input_slope(slopes, value, 1);
    case LLVMSub: return input_slope(slopes, value, 0) - input_slope(slopes, value, 1);
    case LLVMGetElementPtr:
        return input_slope(slopes, value, 0) +
               input_slope(slopes, value, 1) * (double)address_step(value);
    case LLVMMul:
        return ir_constant(LLVMGetOperand(value, 1), &factor) ? steepest * (double)factor : NAN;
    case LLVMShl:
        return ir_constant(LLVMGetOperand(value, 1), &factor) ? ldexp(steepest, (int)factor) : NAN;
    case LLVMLoad: return NAN;
    default: return steepest; /* Casts, choices, clamps and divisions make nothing steeper. */
    }
}

/* The bytes that one work-item adds to what its warp must fetch. */
static double cost_along(const GridKernel *kernel, const Flow *flow, unsigned axis) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Slopes slopes = {axis, kernel->facts->local_size[axis] == 1, known};
    double cost = 0;
    for (unsigned i = 0; i < flow->count; i++) {
        FOR_EACH_INSTRUCTION(instruction, flow->nodes[i]->block) {
            double slope = find_slope(&slopes, instruction);
            if (slope != 0)
                g_hash_table_insert(known, instruction, g_memdup2(&slope, sizeof slope));
            Value address = ir_address(instruction);
            if (address && ir_space(address) == SPACE_GLOBAL)
                cost += fmin(fabs(slope_of(&slopes, address)), LINE_BYTES) *
                        (flow->nodes[i]->loop ? TURNS_OF_A_LOOP : 1);
        }
    }
    return cost;
}

unsigned strides_best_axis(const GridKernel *kernel) {
    lower_spellings(kernel->entry);
    g_autoptr(Flow) flow = flow_new(kernel->entry);
    unsigned best = 0;
    double to_beat = cost_along(kernel, flow, best) / 2;
    for (unsigned axis = 1; axis < 3; axis++) {
        if (kernel->facts->global_size[axis] < WARP_SIZE) continue;
        double cost = cost_along(kernel, flow, axis);
        if (cost < to_beat) best = axis, to_beat = cost;
    }
    return best;
}
