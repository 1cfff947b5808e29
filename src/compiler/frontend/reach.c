#include "compiler/frontend/reach.h"

#include "compiler/ir/ir.h"
#include "compiler/shim.h"

typedef struct Walk {
    GArray *references;
    GHashTable *seen; /* Constants. */
    LLVMValueRef site;
} Walk;

Reach *reach_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

static void walk_operands(Walk *walk, LLVMValueRef user) {
    for (int i = 0, count = LLVMGetNumOperands(user); i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(user, i);
        if (!operand || !LLVMIsAConstant(operand) || LLVMIsAConstantInt(operand)) continue;
        if (!g_hash_table_add(walk->seen, operand)) continue;
        if (LLVMIsAGlobalValue(operand))
            g_array_append_vals(walk->references, &(Reference){operand, walk->site}, 1);
        else
            walk_operands(walk, operand);
    }
}

static void walk_body(Walk *walk, LLVMValueRef function) {
    shim_materialize(function);
    FOR_EACH_IN_FUNCTION(instruction, function) {
        walk->site = instruction;
        walk_operands(walk, instruction);
    }
}

const GArray *reach_references(Reach *reach, LLVMValueRef global) {
    const GArray *known = g_hash_table_lookup(reach, global);
    if (known) return known;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Walk walk = {g_array_new(FALSE, FALSE, sizeof(Reference)), seen, NULL};
    if (LLVMIsAFunction(global))
        walk_body(&walk, global);
    else
        walk_operands(&walk, global);
    g_hash_table_insert(reach, global, walk.references);
    return walk.references;
}

void reach_add_closure(Reach *reach, LLVMValueRef root, GHashTable *closure) {
    if (!g_hash_table_add(closure, root)) return;
    const GArray *references = reach_references(reach, root);
    for (unsigned i = 0; i < references->len; i++)
        reach_add_closure(reach, g_array_index(references, Reference, i).target, closure);
}
