/* Finds the accesses of a transposition: those whose lanes lie far apart, but whose rows are
 * neighbours. Each lane then moves one run for all the rows of its pack. */
#include "compiler/cpu/vectoriser/access/access.h"
#include "compiler/ir/address.h"

enum { MAX_DEPTH = 12 };

/* Adds `factor` times the growth of a value from row to row, modulo 2^32, if that is constant. */
static bool add_row_step(const Shapes *shapes, Value value, uint32_t factor, uint32_t *step,
                         unsigned depth) {
    if (!shape_of(shapes, value)->by_row) return true;
    if (value == LLVMGetParam(shapes->function, PARAMETER_Y)) {
        *step += factor;
        return true;
    }
    if (!ir_is_pure(value) || depth == MAX_DEPTH ||
        ir_size(shapes->kernel->module, LLVMTypeOf(value)) < sizeof *step)
        return false;
    Value first = LLVMGetOperand(value, 0);
    Value last = LLVMGetOperand(value, LLVMGetNumOperands(value) - 1);
    uint32_t last_factor = 0;
    int64_t number;
    switch (ir_opcode(value)) {
    case LLVMSExt:
    case LLVMZExt:
    case LLVMTrunc:
    case LLVMAddrSpaceCast: break;
    case LLVMAdd: last_factor = factor; break;
    case LLVMSub: last_factor = -factor; break;
    case LLVMGetElementPtr: last_factor = factor * address_step(value); break;
    case LLVMMul:
    case LLVMShl:
        if (!ir_constant(last, &number)) return false;
        factor *= ir_opcode(value) == LLVMMul ? (uint64_t)number : UINT64_C(1) << (number & 63);
        break;
    default: return false;
    }
    return add_row_step(shapes, first, factor, step, depth + 1) &&
           (!last_factor || add_row_step(shapes, last, last_factor, step, depth + 1));
}

bool access_runs_along_rows(const Shapes *shapes, Value access) {
    const Shape *address = shape_of(shapes, ir_address(access));
    Pack pack = shapes->options.pack;
    /* Within a small object, addresses that are neighbours modulo 2^32 are neighbours. */
    if (!shapes->kernel->small_objects || !ir_is_plain_access(access) || access_is_run(access) ||
        !address->by_row || address->is_guarded || shape_is_scalar(address) ||
        pack.rows > pack.lanes)
        return false;
    Type type = ir_accessed_type(access);
    unsigned bytes = ir_size(shapes->kernel->module, type);
    uint32_t step = 0;
    return !ir_is(type, LLVMPointerTypeKind) && !ir_is(type, LLVMVectorTypeKind) &&
           (address->spread == SPREAD_VARYING ||
            !windows_suit(address->offsets, pack.lanes, bytes, 1)) &&
           add_row_step(shapes, ir_address(access), 1, &step, 0) && step == bytes;
}
