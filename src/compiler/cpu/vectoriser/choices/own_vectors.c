/* Decides whether work-items keep their own vectors whole, and at how many lanes.
 *
 * Scalarising a uint16 makes sixteen times the code and sixteen registers of each variable, and
 * turns its loads into transpositions. It pays where elements change places, or few are used. */
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/cpu/vectoriser/choices/choices.h"
#include "compiler/cpu/vectoriser/choices/costs.h"
#include "compiler/cpu/vectoriser/vectorise.h"
#include "compiler/cpu/vectoriser/widen/widen.h"
#include "compiler/ir/passes.h"
#include "compiler/lower/undefined.h"
#include "compiler/shim.h"

#include <math.h>

/* How many times larger scalarising must make a kernel before its vectors are kept for the sake of
 * compile time alone, and before the tuned tier compares the two forms. */
static const double growth_to_refuse = 4, growth_to_compare = 1.25;
/* Scalarised code beyond this many instructions outgrows the instruction cache, and that of vectors
 * which are mostly this long outgrows the registers. */
enum { LARGE_KERNEL = 8000, LONG_VECTOR = 10 };

/* How many instructions take its place. Moves between components vanish, unless an index varies. */
static unsigned scalarised_count(Value instruction) {
    switch (ir_opcode(instruction)) {
    case LLVMShuffleVector: return 0;
    case LLVMExtractElement:
    case LLVMInsertElement:
        return LLVMIsConstant(LLVMGetOperand(instruction, ir_input_count(instruction) - 1))
                   ? 0
                   : 2 * ir_element_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    default: return ir_element_count(ir_data_type(instruction));
    }
}

static unsigned scalarised_size(Value function) {
    unsigned size = 0;
    FOR_EACH_IN_FUNCTION(instruction, function) size += scalarised_count(instruction);
    return size;
}

static double growth_of(Value function) {
    return (double)scalarised_size(function) / ir_instruction_count(function);
}

/* Of the work that differs between work-items, weighted by how often it runs. */
static double growth_of_work(const Kernel *kernel) {
    lower_spellings(kernel->item);
    flow_make_canonical(kernel->item);
    g_autoptr(Shapes) shapes = shapes_of_register(kernel, kernel->item);
    Costs costs = costs_estimate(shapes);
    double instructions = 0, scalars = 0;
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        FOR_EACH_INSTRUCTION(instruction, shapes->flow->nodes[i]->block) {
            if (shape_of(shapes, instruction)->spread != SPREAD_VARYING ||
                !LLVMTypeIsSized(ir_data_type(instruction)))
                continue;
            instructions += costs.blocks[i].frequency;
            scalars += costs.blocks[i].frequency * scalarised_count(instruction);
        }
    }
    return scalars / MAX(instructions, 1);
}

void own_vectors_choose(Kernel *kernel) {
    if (kernel->has_sub_groups || kernel->facts->tier == TIER_ONE_LANE ||
        kernel->facts->flags & (FACT_CHECKED | FACT_DEBUGGED))
        return;
    bool is_quick = kernel->facts->tier == TIER_QUICK;
    double growth = growth_of(kernel->item),
           enough = is_quick ? growth_to_refuse : growth_to_compare;
    if (growth <= (is_quick ? growth_to_compare : 1)) return;
    kernel->keeps_vectors = growth >= enough || growth_of_work(kernel) >= enough;
}

void own_vectors_scalarise(Value function) {
    lower_vector_casts(function);
    undefined_split_fences(function);
    passes_run_on(function, "scalarizer<load-store>,early-cse,adce");
}

/* For one work-item. */
static double cost_at(const Kernel *kernel, Value function, unsigned lanes) {
    /* What differs between work-items shows only in a pack of two. */
    Pack sample = {lanes, lanes == 1 ? 2 : 1, 1};
    g_autoptr(Shapes) shapes =
        shapes_new(kernel, function, (ShapeOptions){.pack = sample, .assume = true});
    Costs costs = costs_estimate(shapes);
    costs_count_registers(&costs);
    double least = INFINITY;
    for (unsigned parts = 1; parts <= MAX_PARTS; parts *= 2)
        least = MIN(least, costs_of_pack(&costs, parts, 1));
    return least;
}

static double cost_if_scalarised(const Kernel *kernel) {
    Value trial = shim_clone_function(kernel->item);
    own_vectors_scalarise(trial);
    passes_run_on(trial, INSTCOMBINE);
    lower_spellings(trial);
    flow_make_canonical(trial);
    accesses_group(kernel, trial);
    flat_vectors_choose(kernel, trial);
    double cost = cost_at(kernel, trial, kernel->lanes);
    LLVMDeleteFunction(trial);
    return cost;
}

static bool can_join(Value function, unsigned lanes) {
    FOR_EACH_IN_FUNCTION(instruction, function) {
        if (ir_touches(instruction, LLVMVectorTypeKind) && !joined_form_exists(instruction, lanes))
            return false;
    }
    return true;
}

static bool is_crowded_if_scalarised(Value function) {
    double growth = growth_of(function);
    return (growth > growth_to_refuse && scalarised_size(function) > LARGE_KERNEL) ||
           (growth >= LONG_VECTOR && can_join(function, 2));
}

unsigned own_vectors_lanes(const Kernel *kernel) {
    /* More lanes waste more where they diverge, and need more registers. */
    static const double worthwhile_gain = 1.25;
    unsigned best = 1;
    double least = cost_at(kernel, kernel->item, 1);
    for (unsigned lanes = 2; lanes <= kernel->lanes && can_join(kernel->item, lanes); lanes *= 2) {
        double cost = cost_at(kernel, kernel->item, lanes);
        if (cost * worthwhile_gain < least) least = cost, best = lanes;
    }
    return best;
}

void own_vectors_settle(Kernel *kernel) {
    unsigned lanes = own_vectors_lanes(kernel);
    kernel->keeps_vectors = is_crowded_if_scalarised(kernel->item) ||
                            cost_at(kernel, kernel->item, lanes) < cost_if_scalarised(kernel);
    if (kernel->keeps_vectors) kernel->lanes = lanes;
}
