/* The forms of values, and the widening of pure instructions. */
#include "compiler/cpu/vectoriser/widen/widen.h"
#include "compiler/lower/checks.h"
#include "compiler/lower/undefined.h"
#include "compiler/shim.h"

typedef struct Forms {
    Value *bases, *vectors;
    Value guard;
    Block vectors_made_in; /* Vectors made on demand serve only the block that asked. */
} Forms;

static Forms *forms_of(Widener *widener, Value value) {
    Forms *forms = g_hash_table_lookup(widener->forms, value);
    if (forms) return forms;
    bool by_row = widen_shape(widener, value)->by_row;
    forms = POOL_NEW(widener->pool, Forms, 1);
    forms->bases = POOL_NEW(widener->pool, Value, row_count(widener, by_row));
    forms->vectors = POOL_NEW(widener->pool, Value, slot_count(widener, by_row));
    if (LLVMIsConstant(value)) forms->bases[0] = value;
    g_hash_table_insert(widener->forms, value, forms);
    return forms;
}

Value *widen_define(Widener *widener, Value value) {
    Forms *forms = forms_of(widener, value);
    return widen_shape(widener, value)->spread == SPREAD_VARYING ? forms->vectors : forms->bases;
}

Value widen_base(Widener *widener, Value value, unsigned row) {
    return forms_of(widener, value)->bases[widen_shape(widener, value)->by_row ? row : 0];
}

Value widen_guard(Widener *widener, Value value) { return forms_of(widener, value)->guard; }

Type widen_type(const Widener *widener, Type type) {
    if (ir_is(type, LLVMVoidTypeKind) || widener->pack.lanes == 1) return type;
    if (!ir_is_aggregate(type))
        return LLVMVectorType(ir_element_type(type), ir_element_count(type) * widener->pack.lanes);
    unsigned count = ir_member_count(type);
    if (ir_is(type, LLVMArrayTypeKind))
        return LLVMArrayType2(widen_type(widener, LLVMGetElementType(type)), count);
    Type *members = POOL_NEW(widener->pool, Type, count);
    for (unsigned i = 0; i < count; i++) members[i] = widen_type(widener, ir_member_type(type, i));
    return LLVMStructTypeInContext(LLVMGetTypeContext(type), members, count, false);
}

static Value broadcast(Widener *widener, Value scalar) {
    if (widener->pack.lanes == 1) return scalar;
    Type type = LLVMTypeOf(scalar);
    if (ir_is(type, LLVMVectorTypeKind)) return joined_broadcast(widener, scalar);
    if (!ir_is_aggregate(type)) return ir_splat(widener->builder, scalar, widener->pack.lanes);
    Value wide = LLVMGetPoison(widen_type(widener, type));
    for (unsigned i = 0; i < ir_member_count(type); i++) {
        Value member = broadcast(widener, LLVMBuildExtractValue(widener->builder, scalar, i, ""));
        wide = LLVMBuildInsertValue(widener->builder, wide, member, i, "");
    }
    return wide;
}

static Value vector_from_base(Widener *widener, Value value, unsigned slot) {
    const Shape *shape = widen_shape(widener, value);
    Value base = widen_base(widener, value, slot_row(widener, slot));
    if (shape->spread == SPREAD_UNIFORM) return broadcast(widener, base);
    bool is_pointer = ir_is(LLVMTypeOf(base), LLVMPointerTypeKind);
    Value like = is_pointer ? ir_i64(widener->builder, 0) : base;
    unsigned lanes = widener->pack.lanes;
    Value offsets[MAX_LANES];
    for (unsigned lane = 0; lane < lanes; lane++)
        offsets[lane] =
            ir_int_like(like, shape->offsets[slot % widener->pack.parts * lanes + lane]);
    Value pattern = lanes == 1 ? offsets[0] : LLVMConstVector(offsets, lanes);
    return is_pointer ? ir_byte_offset(widener->builder, base, pattern)
                      : LLVMBuildAdd(widener->builder, broadcast(widener, base), pattern, "");
}

/* A primitive's vector form is declared under its name and width, for the target to lower.
 * It returns the type of its first input, and may have one more. */
static Value call_wide_primitive(Widener *widener, Value call, Value *inputs, unsigned count) {
    g_autofree char *name = g_strdup_printf("%s.%u", ir_callee(call), widener->pack.lanes);
    Value function = LLVMGetNamedFunction(widener->kernel->module, name);
    Type type = LLVMTypeOf(inputs[0]), parameters[] = {type, LLVMTypeOf(inputs[count - 1])};
    if (!function)
        function = LLVMAddFunction(widener->kernel->module, name,
                                   LLVMFunctionType(type, parameters, count, false));
    ir_mark_pure(function);
    return ir_call(widener->builder, function, inputs, count);
}

bool widen_needs_scalar_input(Value instruction, unsigned input) {
    if (ir_calls_prefix(instruction, "__sorrel_lookup_")) return input == 1;
    return ir_opcode(instruction) == LLVMCall &&
           shim_intrinsic_operand_is_scalar(LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)),
                                            input);
}

static bool input_stays_scalar(Widener *widener, Value instruction, unsigned input) {
    if (widen_needs_scalar_input(instruction, input)) return true;
    return ir_opcode(instruction) == LLVMGetElementPtr &&
           shape_is_scalar(widen_shape(widener, LLVMGetOperand(instruction, input)));
}

static Value compute_vector(Widener *widener, Value instruction, unsigned slot) {
    unsigned count = ir_input_count(instruction);
    Value *inputs = POOL_NEW(widener->pool, Value, count);
    for (unsigned i = 0; i < count; i++) {
        Value input = LLVMGetOperand(instruction, i);
        inputs[i] = input_stays_scalar(widener, instruction, i)
                        ? widen_base(widener, input, slot_row(widener, slot))
                        : widen_vector(widener, input, slot);
    }
    Type type = widen_type(widener, LLVMTypeOf(instruction));
    if (widener->pack.lanes > 1 && joined_moves_elements(instruction))
        return joined_move(widener, instruction, inputs);
    if (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction) &&
        widener->pack.lanes > 1)
        return call_wide_primitive(widener, instruction, inputs, count);
    return ir_copy_as(widener->builder, instruction, inputs, type);
}

Value widen_vector(Widener *widener, Value value, unsigned slot) {
    const Shape *shape = widen_shape(widener, value);
    Forms *forms = forms_of(widener, value);
    unsigned count = slot_count(widener, shape->by_row);
    slot %= count;
    if (shape->spread == SPREAD_VARYING) return forms->vectors[slot];
    Block here = LLVMGetInsertBlock(widener->builder);
    for (unsigned i = 0; forms->vectors_made_in != here && i < count; i++) forms->vectors[i] = NULL;
    forms->vectors_made_in = here;
    if (shape_is_scalar(shape)) slot -= slot % widener->pack.parts;
    if (!forms->vectors[slot])
        forms->vectors[slot] = shape->is_guarded ? compute_vector(widener, value, slot)
                                                 : vector_from_base(widener, value, slot);
    return forms->vectors[slot];
}

/* Extends an offset value's base to `type`. Flags such as nsw speak only for lanes that are on,
 * which the first may not be, so the operations that carry them are redone in the wider type. */
static Value extended_base(Widener *widener, Value value, unsigned row, Type type,
                           unsigned signedness) {
    const Shape *shape = widen_shape(widener, value);
    if (shape->no_wrap & signedness || !(shape->extends & signedness))
        return LLVMBuildIntCast2(widener->builder, widen_base(widener, value, row), type,
                                 signedness == AS_SIGNED, "");
    Value left = extended_base(widener, LLVMGetOperand(value, 0), row, type, signedness);
    Value right = extended_base(widener, LLVMGetOperand(value, 1), row, type, signedness);
    return LLVMBuildBinOp(widener->builder, ir_opcode(value), left, right, "");
}

static Value compute_base(Widener *widener, Value instruction, unsigned row) {
    const Shape *shape = widen_shape(widener, instruction);
    LLVMOpcode opcode = ir_opcode(instruction);
    if ((opcode == LLVMSExt || opcode == LLVMZExt) && shape->signedness && !shape->guess)
        return extended_base(widener, LLVMGetOperand(instruction, 0), row, LLVMTypeOf(instruction),
                             shape->signedness);
    unsigned count = ir_input_count(instruction);
    Value *inputs = POOL_NEW(widener->pool, Value, count);
    bool speaks_for_all_lanes = !shape->is_guarded;
    for (unsigned i = 0; i < count; i++) {
        Value input = LLVMGetOperand(instruction, i);
        inputs[i] = widen_base(widener, input, row);
        speaks_for_all_lanes &= shape_is_scalar(widen_shape(widener, input));
    }
    Value base = ir_copy(widener->builder, instruction, inputs);
    if (!speaks_for_all_lanes) shim_drop_poison_flags(base);
    return base;
}

static Value both(Widener *widener, Value a, Value b) {
    return a && b ? LLVMBuildAnd(widener->builder, a, b, "") : a ? a : b;
}

/* Rows that are assumed to agree are still all computed, in order to test that. */
static unsigned computed_rows(const Widener *widener, const Shape *shape) {
    return row_count(widener, shape->by_row || shape->rows_agree);
}

static Value test_own_guess(Widener *widener, Value instruction) {
    const Shape *shape = widen_shape(widener, instruction);
    Value holds = NULL;
    for (unsigned row = 0; shape->guess && row < computed_rows(widener, shape); row++)
        holds = both(widener, holds, guess_test(widener, instruction, row));
    for (unsigned row = 1; shape->rows_agree && row < widener->pack.rows; row++)
        holds = both(widener, holds,
                     LLVMBuildICmp(widener->builder, LLVMIntEQ, widen_base(widener, instruction, 0),
                                   compute_base(widener, instruction, row), ""));
    return holds ? LLVMBuildFreeze(widener->builder, holds, "") : NULL;
}

static void widen_pure(Widener *widener, Value instruction) {
    const Shape *shape = widen_shape(widener, instruction);
    Value *pieces = widen_define(widener, instruction);
    if (shape->spread == SPREAD_VARYING) {
        for (unsigned slot = 0; slot < slot_count(widener, shape->by_row); slot++)
            pieces[slot] = compute_vector(widener, instruction, slot);
        return;
    }
    for (unsigned row = 0; row < row_count(widener, shape->by_row); row++)
        pieces[row] = compute_base(widener, instruction, row);
    if (!shape->is_guarded) return;
    Value guard = test_own_guess(widener, instruction);
    for (unsigned i = 0; i < ir_input_count(instruction); i++)
        guard = both(widener, guard, widen_guard(widener, LLVMGetOperand(instruction, i)));
    forms_of(widener, instruction)->guard = guard;
}

static bool has_vector_form(const Widener *widener, Value instruction) {
    if (ir_opcode(instruction) != LLVMCall || widener->pack.lanes == 1) return true;
    if (widen_shape(widener, instruction)->spread != SPREAD_VARYING) return true;
    for (unsigned i = 0; i < ir_input_count(instruction); i++)
        if (widen_needs_scalar_input(instruction, i) &&
            !shape_is_scalar(widen_shape(widener, LLVMGetOperand(instruction, i))))
            return false;
    unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(instruction));
    return !id || shim_intrinsic_is_elementwise(id) ||
           ir_calls_prefix(instruction, CONVERSION_FENCE);
}

void widen_instruction(Widener *widener, Value instruction) {
    if (g_hash_table_contains(widener->forms, instruction)) return;
    LLVMOpcode opcode = ir_opcode(instruction);
    if (ir_calls_prefix(instruction, FLAT_PREFIX))
        widen_flat_conversion(widener, instruction);
    else if (ir_is_pure(instruction) && has_vector_form(widener, instruction))
        widen_pure(widener, instruction);
    else if ((opcode == LLVMLoad || opcode == LLVMStore) && !LLVMIsAtomic(instruction))
        widen_access(widener, instruction);
    else if (opcode == LLVMFence)
        ir_copy(widener->builder, instruction, NULL);
    else if (ir_calls_prefix(instruction, SUB_GROUP_PREFIX))
        widen_sub_group_call(widener, instruction);
    else if (ir_calls(instruction, CHECK))
        widen_check(widener, instruction);
    else if (!widen_merged_atomic(widener, instruction))
        widen_serially(widener, instruction);
}

void widen_parameters(Widener *widener) {
    for (Parameter i = 0; i < PARAMETER_COUNT; i++) {
        Value source = LLVMGetParam(widener->shapes->function, i);
        Value *bases = widen_define(widener, source);
        bases[0] = LLVMGetParam(widener->function, i);
        Value step = i == PARAMETER_ITEM ? LLVMGetParam(widener->function, PARAMETER_ITEM_PITCH)
                                         : ir_i32(widener->builder, 1);
        for (unsigned row = 1; row < row_count(widener, widen_shape(widener, source)->by_row);
             row++)
            bases[row] = LLVMBuildNSWAdd(widener->builder, bases[row - 1], step, "");
    }
}

static void widen_early(Widener *widener, Value value) {
    if (!LLVMIsAInstruction(value) || g_hash_table_contains(widener->forms, value)) return;
    for (unsigned i = 0; i < ir_input_count(value); i++)
        widen_early(widener, LLVMGetOperand(value, i));
    widen_instruction(widener, value);
}

Value widen_assumptions(Widener *widener) {
    Value hold = NULL;
    FOR_EACH_IN_FUNCTION(instruction, widener->shapes->function) {
        if (!shape_is_assumed(widen_shape(widener, instruction))) continue;
        widen_early(widener, instruction);
        hold = both(widener, hold, test_own_guess(widener, instruction));
    }
    return hold;
}

Value widen_dump(Widener *widener, Type pointer_type) {
    if (!widener->dump)
        widener->dump = ir_variable(widener->builder,
                                    LLVMArrayType2(ir_int_type(widener->builder, 64), MAX_LANES));
    return LLVMBuildPointerCast(widener->builder, widener->dump, pointer_type, "");
}
