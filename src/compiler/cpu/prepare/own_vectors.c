/* Decides whether work-items keep their own vectors whole, at one lane.
 *
 * Scalarising a uint16 makes sixteen times the code, and sixteen registers of each variable. That
 * buys nothing where the vectors fill the registers already. */
#include "compiler/cpu/vectoriser/choices/costs.h"

/* How many times larger scalarising must make a kernel before its vectors are kept. The quick tier
 * then keeps them for the sake of compile time alone. */
static const double growth_to_consider = 1.5, growth_for_quick_tier = 4;
/* How much slower whole vectors may look, since the estimate leaves out spills and transposing. */
static const double allowance = 1.5, allowance_when_crowded = 5;
/* Scalarised code beyond this many instructions outgrows the instruction cache. Loops over vectors
 * that are mostly this long outgrow the registers. */
enum { LARGE_KERNEL = 8000, LONG_VECTOR = 10 };

static unsigned component_count(Type type) {
    return ir_is(type, LLVMVectorTypeKind) ? LLVMGetVectorSize(type) : 1;
}

/* How many instructions take its place. Moves between components vanish, unless an index varies. */
static unsigned scalarised_count(Value instruction) {
    switch (ir_opcode(instruction)) {
    case LLVMShuffleVector: return 0;
    case LLVMExtractElement:
    case LLVMInsertElement:
        return LLVMIsConstant(LLVMGetOperand(instruction, ir_input_count(instruction) - 1))
                   ? 0
                   : 2 * component_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    default: return component_count(ir_data_type(instruction));
    }
}

/* Of the work that differs between work-items, weighted by how often it runs. */
typedef struct Estimate {
    double growth;
    double slowdown; /* Of whole vectors, from the registers that each form fills. */
    bool has_loops;
} Estimate;

static Estimate estimate_for(const Kernel *kernel) {
    lower_spellings(kernel->item);
    flow_make_canonical(kernel->item);
    g_autoptr(Shapes) shapes =
        shapes_new(kernel, kernel->item, (ShapeOptions){.pack = {kernel->lanes, 1, 1}});
    Costs costs = costs_estimate(shapes);
    double instructions = 0, scalars = 0, whole_registers = 0, scalarised_registers = 0;
    bool has_loops = false;
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        double frequency = costs.blocks[i].frequency;
        has_loops |= node_is_header(shapes->flow->nodes[i]);
        FOR_EACH_INSTRUCTION(instruction, shapes->flow->nodes[i]->block) {
            Type type = ir_data_type(instruction);
            if (shape_of(shapes, instruction)->spread != SPREAD_VARYING || !LLVMTypeIsSized(type))
                continue;
            double share = (double)ir_size(kernel->module, ir_element_type(type)) /
                           kernel->target->register_bytes;
            instructions += frequency;
            scalars += frequency * scalarised_count(instruction);
            whole_registers += frequency * MAX(1, share * component_count(type));
            scalarised_registers += frequency * share * scalarised_count(instruction);
        }
    }
    if (scalars <= 0) return (Estimate){0};
    return (Estimate){scalars / instructions, whole_registers / scalarised_registers, has_loops};
}

static bool are_better_kept(const Kernel *kernel) {
    if (kernel->has_sub_groups || kernel->facts->tier == TIER_ONE_LANE ||
        kernel->facts->flags & (FACT_CHECKED | FACT_DEBUGGED))
        return false;
    unsigned size = 0;
    FOR_EACH_IN_FUNCTION(instruction, kernel->item) size += scalarised_count(instruction);
    double growth = (double)size / ir_instruction_count(kernel->item);
    if (growth < growth_to_consider) return false;
    bool is_quick = kernel->facts->tier == TIER_QUICK;
    if (is_quick && growth >= growth_for_quick_tier) return true;
    Estimate estimate = estimate_for(kernel);
    if (is_quick && estimate.growth > growth_for_quick_tier) return true;
    bool is_crowded = (size > LARGE_KERNEL && growth > growth_for_quick_tier) ||
                      (estimate.has_loops && estimate.growth >= LONG_VECTOR);
    return estimate.slowdown <= (is_crowded ? allowance_when_crowded : allowance);
}

void own_vectors_choose(Kernel *kernel) {
    kernel->keeps_vectors = are_better_kept(kernel);
    if (kernel->keeps_vectors) kernel->lanes = 1;
}
