#include "compiler/lower/checks.h"

#include "compiler/shim.h"

#include <llvm-c/DebugInfo.h>

#define HIDE "sorrel.hide"

static bool holds_array(Type type) {
    if (!ir_is(type, LLVMStructTypeKind)) return ir_is(type, LLVMArrayTypeKind);
    for (unsigned i = 0; i < ir_member_count(type); i++)
        if (holds_array(ir_member_type(type, i))) return true;
    return false;
}

static void hide(Value variable) {
    g_autoptr(Builder) builder = ir_builder_before(LLVMGetNextInstruction(variable));
    ir_call_declared(builder, HIDE, &variable, 1);
}

static void set_constancy(LLVMModuleRef module, bool is_constant) {
    FOR_EACH_VARIABLE(variable, module) {
        if (ir_space(variable) == SPACE_CONSTANT) LLVMSetGlobalConstant(variable, is_constant);
    }
}

void lower_checks_prepare(LLVMModuleRef module) {
    set_constancy(module, false);
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function)) continue;
        FOR_EACH_IN_FUNCTION(variable, function) {
            if (LLVMIsAAllocaInst(variable) && holds_array(LLVMGetAllocatedType(variable)))
                hide(variable);
        }
    }
}

static Value add_text(LLVMModuleRef module, const char *text, size_t size) {
    return ir_add_constant(
        module, LLVMConstStringInContext2(LLVMGetModuleContext(module), text, size, false));
}

static Value add_site(Builder *builder, Value place, Value names, CheckKind kind, uint64_t bytes) {
    LLVMModuleRef module = ir_builder_module(builder);
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(place, &length);
    Value file_name = add_text(module, file ? file : "", length);
    Value fields[] = {file_name, names ? names : file_name,
                      ir_i64(builder, LLVMGetDebugLocLine(place)), ir_i64(builder, kind),
                      ir_i64(builder, bytes)};
    return ir_add_constant(module, LLVMConstStructInContext(LLVMGetModuleContext(module), fields,
                                                            G_N_ELEMENTS(fields), false));
}

/* It touches none of the kernel's memory, but may not return, so no access can move above it. */
static void add_check(Builder *builder, Value operands[CHECK_OPERAND_COUNT]) {
    Value call = ir_call_declared(builder, CHECK, operands, CHECK_OPERAND_COUNT);
    shim_set_own_memory_only(LLVMGetCalledValue(call));
}

void check_arrival(Builder *builder, Value has_arrived, Value barrier) {
    Value site = add_site(builder, barrier, NULL, CHECK_BARRIER, 0);
    Value zero = ir_i64(builder, 0);
    add_check(builder, (Value[]){has_arrived, site, zero, zero, zero});
}

/* One unsigned comparison covers both ends. Its limit mostly leaves the loops. */
static Value fits(Builder *builder, Value offset, uint64_t bytes, Value size) {
    int64_t known;
    Value limit = ir_constant(size, &known)
                      ? ir_i64(builder, MAX(known - (int64_t)bytes + 1, 0))
                      : IR_INTRINSIC(builder, "llvm.usub.sat", LLVMTypeOf(size), size,
                                     ir_i64(builder, bytes - 1));
    return LLVMBuildICmp(builder, LLVMIntULT, offset, limit, "");
}

static void check_access(Objects *objects, Value names, Value access) {
    Bounds bounds = objects_bounds(objects, ir_address(access));
    g_autoptr(Builder) builder = ir_builder_before(access);
    CheckKind kind = ir_opcode(access) == LLVMLoad    ? CHECK_READ
                     : ir_opcode(access) == LLVMStore ? CHECK_WRITE
                                                      : CHECK_ATOMIC;
    uint64_t bytes = ir_stored_size(ir_module(access), ir_accessed_type(access));
    if (!bytes) return;
    Value condition = fits(builder, bounds.offset, bytes,
                           kind == CHECK_READ ? bounds.size : bounds.writable_size);
    if (condition == LLVMConstAllOnes(LLVMTypeOf(condition))) return;
    add_check(builder, (Value[]){condition, add_site(builder, access, names, kind, bytes),
                                 bounds.object, bounds.offset, bounds.size});
}

static void expand_constants(LLVMModuleRef module) {
    FOR_EACH_VARIABLE(variable, module)
    shim_expand_constant_users(variable);
}

void lower_checks(Value root, Value arguments, const KernelInfo *kernel, bool is_confined) {
    LLVMModuleRef module = LLVMGetGlobalParent(root);
    set_constancy(module, true);
    lower_block_copies(root);
    expand_constants(module);
    lower_spellings(root);
    expand_constants(module); /* The new spellings may have been folded. */
    g_autoptr(GPtrArray) accesses = g_ptr_array_new();
    FOR_EACH_IN_FUNCTION(instruction, root) {
        if (ir_address(instruction))
            g_ptr_array_add(accesses, instruction);
        else if (ir_calls(instruction, HIDE))
            LLVMInstructionEraseFromParent(instruction);
    }
    g_autoptr(Objects) objects = objects_new(root, arguments, kernel, is_confined);
    Value names = add_text(module, objects_names(objects)->str, objects_names(objects)->len);
    for (unsigned i = 0; i < accesses->len; i++) check_access(objects, names, accesses->pdata[i]);
}

/* Moves what `value` needs from among `passed` to before `place`. False if an access is among that.
 */
static bool lift(Value value, Value place, GHashTable *passed) {
    if (!g_hash_table_contains(passed, value)) return true;
    if (!ir_is_pure(value) && !ir_calls(value, CHECK)) return false;
    for (unsigned i = 0; i < ir_input_count(value); i++)
        if (!lift(LLVMGetOperand(value, i), place, passed)) return false;
    ir_move_before(value, place);
    return g_hash_table_remove(passed, value);
}

void lower_checks_gather(Value function) {
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    Value place = NULL; /* The first access since the last instruction that checks stay below. */
    FOR_EACH_IN_FUNCTION(instruction, function) {
        bool is_access = ir_is_plain_access(instruction);
        if (!place && is_access) place = instruction;
        if (!place) continue;
        g_hash_table_add(passed, instruction);
        if (is_access || ir_is_pure(instruction) || lift(instruction, place, passed)) continue;
        place = NULL;
        g_hash_table_remove_all(passed);
    }
}
