/* Lays the lanes along y or z where that suits memory better than x, or where x is too short. Work-
 * items have no order, so any axis may change places with x. */
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/cpu/vectoriser/choices/costs.h"
#include "compiler/cpu/vectoriser/vectorise.h"
#include "compiler/shim.h"

/* The other axis must be this much better, since programs mostly mean x to be the fast one. */
static const double required_gain = 1.5;

static void exchange_with_x(Kernel *kernel, unsigned axis) {
    Value x = LLVMGetParam(kernel->item, PARAMETER_X);
    Value other = LLVMGetParam(kernel->item, PARAMETER_X + axis);
    Value spare = LLVMGetParam(kernel->item, PARAMETER_ACTIVE);
    LLVMReplaceAllUsesWith(x, spare);
    LLVMReplaceAllUsesWith(other, x);
    LLVMReplaceAllUsesWith(spare, other);
    uint64_t extent = kernel->extent[0];
    kernel->extent[0] = kernel->extent[axis];
    kernel->extent[axis] = extent;
    work_items_describe_ranges(kernel);
}

static double cost_as_laid_out(const Kernel *kernel) {
    Value trial = shim_clone_function(kernel->item);
    accesses_group(kernel, trial);
    Shapes *shapes =
        shapes_new(kernel, trial, (ShapeOptions){.pack = {kernel->lanes, 1, 1}, .assume = true});
    Costs costs = costs_estimate(shapes);
    double cost = costs_of_pack(&costs, 2, 1);
    shapes_free(shapes);
    LLVMDeleteFunction(trial);
    return cost / costs_share_of_lanes_used(kernel, kernel->lanes);
}

void lane_axis_choose(Kernel *kernel) {
    double least = 0;
    for (unsigned axis = 1; kernel->layout != LAYOUT_LINEAR && axis < 3; axis++) {
        /* An axis of unknown length may not be there at all. */
        if (kernel->extent[axis] <= 1) continue;
        if (!least) least = cost_as_laid_out(kernel) / required_gain;
        exchange_with_x(kernel, axis);
        double cost = cost_as_laid_out(kernel);
        exchange_with_x(kernel, axis);
        if (cost < least) least = cost, kernel->lane_axis = axis;
    }
    if (kernel->lane_axis) exchange_with_x(kernel, kernel->lane_axis);
}
