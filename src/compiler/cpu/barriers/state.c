/* Decides what crosses each barrier. A value is recomputed if it is index arithmetic on what is at
 * hand, which also keeps its shape; kept once if the whole group agrees on it; and else kept for
 * each work-item. */
#include "abi/rounding.h"
#include "compiler/cpu/barriers/barriers.h"
#include "compiler/cpu/shapes/plan.h"

enum { MAX_RECOMPUTED_DEPTH = 12, NOT_RECOMPUTED = MAX_RECOMPUTED_DEPTH + 1 };

typedef struct Keeper {
    Barriers *barriers;
    bool group_stays_together; /* All work-items that still run wait at the same barrier. */
    GHashTable *depths;        /* Of the recomputation of each value that has one. */
    GHashTable *web_parents;   /* Joins each phi with its inputs. */
    GHashTable *web_slots;
} Keeper;

static bool *find_nodes_before_barriers(Shapes *shapes) {
    const Flow *flow = shapes->flow;
    bool *reaches = POOL_NEW(shapes->pool, bool, flow->count);
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = flow->count; i-- > 0;) {
            bool now = node_ends_in_barrier(flow->nodes[i]);
            for (unsigned s = 0; s < flow->nodes[i]->successor_count; s++)
                now |= reaches[flow->nodes[i]->successors[s]->index];
            changed |= now != reaches[i];
            reaches[i] = now;
        }
    }
    return reaches;
}

/* Taking the whole group for one pack, the plan tells where others may be while some wait. */
static void find_how_group_moves(Keeper *keeper) {
    Barriers *barriers = keeper->barriers;
    const Step *steps = plan_new(barriers->shapes);
    const bool *reaches_barrier = find_nodes_before_barriers(barriers->shapes);
    keeper->group_stays_together = true;
    for (unsigned i = 1; i < barriers->count; i++) {
        const Step *step = &steps[barriers->resumes[i].node->dominator->index];
        if (step->mask_source->index == 0) continue;
        barriers->tracks_items = true;
        for (unsigned d = 0; d < step->deferred->len; d++)
            if (reaches_barrier[g_array_index(step->deferred, unsigned, d)])
                keeper->group_stays_together = false;
    }
    plan_free(barriers->shapes, steps);
}

static bool is_shared(const Keeper *keeper, Value value) {
    return keeper->group_stays_together &&
           shape_is_scalar(shape_of(keeper->barriers->shapes, value));
}

static unsigned depth_of(const Keeper *keeper, Value value) {
    if (!LLVMIsAInstruction(value)) return 0;
    unsigned depth = GPOINTER_TO_UINT(g_hash_table_lookup(keeper->depths, value));
    return depth ? depth : NOT_RECOMPUTED;
}

static bool is_index_arithmetic(Value value) {
    Type type = LLVMTypeOf(value);
    return ir_is_pure(value) &&
           (ir_is(type, LLVMIntegerTypeKind) || ir_is(type, LLVMPointerTypeKind));
}

static void note_if_recomputed(Keeper *keeper, Value value) {
    if (!item_load_is_invariant(value) && !is_index_arithmetic(value)) return;
    unsigned depth = 1;
    for (unsigned i = 0; i < ir_input_count(value); i++) {
        Value input = LLVMGetOperand(value, i);
        unsigned below = depth_of(keeper, input);
        /* What the group agrees on costs nothing to keep, however it came about. */
        if (!is_shared(keeper, input))
            depth = MAX(depth, below + 1);
        else if (below == NOT_RECOMPUTED && is_shared(keeper, value))
            return;
        else if (is_shared(keeper, value))
            depth = MAX(depth, below + 1);
    }
    if (depth <= MAX_RECOMPUTED_DEPTH)
        g_hash_table_insert(keeper->depths, value, GUINT_TO_POINTER(depth));
}

static Value web_of(const Keeper *keeper, Value value) {
    Value root = value;
    for (Value parent; (parent = g_hash_table_lookup(keeper->web_parents, root));) root = parent;
    if (root != value) g_hash_table_insert(keeper->web_parents, value, root);
    return root;
}

static void join_web(Keeper *keeper, Value phi) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        Value input = LLVMGetIncomingValue(phi, i);
        if (LLVMIsAInstruction(input) && web_of(keeper, input) != web_of(keeper, phi))
            g_hash_table_insert(keeper->web_parents, web_of(keeper, phi), web_of(keeper, input));
    }
}

static void collect_kept(const Keeper *keeper, Value value, GHashTable *seen, GPtrArray *kept) {
    if (!LLVMIsAInstruction(value) || !g_hash_table_add(seen, value)) return;
    if (depth_of(keeper, value) == NOT_RECOMPUTED)
        g_ptr_array_add(kept, value);
    else
        for (unsigned i = 0; i < ir_input_count(value); i++)
            collect_kept(keeper, LLVMGetOperand(value, i), seen, kept);
}

static Slot new_slot(Barriers *barriers, Type type, bool shared) {
    Kernel *kernel = barriers->kernel;
    /* A condition is kept as wide as the lanes that it will select. */
    Type word = LLVMInt32TypeInContext(LLVMGetTypeContext(type));
    if (ir_is_condition(type)) type = ir_shaped_like(word, type);
    uint64_t size = ir_size(kernel->module, type);
    Slot slot = {shared, 0, type, POOL_NEW(barriers->shapes->pool, bool, barriers->count)};
    if (shared) {
        slot.offset = round_up(kernel->shared_bytes, size);
        kernel->shared_bytes = slot.offset + size;
    } else {
        slot.offset = item_memory_reserve(kernel, size);
    }
    return slot;
}

static bool may_share(const Keeper *keeper, const Slot *slot, Value value, const GArray *regions) {
    for (unsigned i = 0; i < regions->len; i++)
        if (slot->is_taken[g_array_index(regions, unsigned, i)]) return false;
    return slot->is_shared == is_shared(keeper, value);
}

/* A phi and its inputs get one slot where they can, so that a variable which a region leaves alone
 * is not copied. */
static void assign_slot(Keeper *keeper, Value value, const GArray *regions) {
    Barriers *barriers = keeper->barriers;
    Value web = web_of(keeper, value);
    Slot *slot = g_hash_table_lookup(keeper->web_slots, web);
    if (!slot || !may_share(keeper, slot, value, regions)) {
        slot = POOL_NEW(barriers->shapes->pool, Slot, 1);
        *slot = new_slot(barriers, LLVMTypeOf(value), is_shared(keeper, value));
        g_hash_table_insert(keeper->web_slots, web, slot);
    }
    for (unsigned i = 0; i < regions->len; i++)
        slot->is_taken[g_array_index(regions, unsigned, i)] = true;
    g_hash_table_insert(barriers->slot_of_value, value, slot);
}

static void assign_slots(Keeper *keeper) {
    Barriers *barriers = keeper->barriers;
    g_autoptr(GHashTable) regions_of_value =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (unsigned region = 1; region < barriers->count; region++) {
        Resume *resume = &barriers->resumes[region];
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        for (unsigned i = 0; i < resume->live->len; i++)
            collect_kept(keeper, resume->live->pdata[i], seen, resume->kept);
        for (unsigned i = 0; i < resume->kept->len; i++) {
            Value value = resume->kept->pdata[i];
            if (!g_hash_table_contains(regions_of_value, value))
                g_hash_table_insert(regions_of_value, value,
                                    g_array_new(false, false, sizeof region));
            g_array_append_val(g_hash_table_lookup(regions_of_value, value), region);
        }
    }
    FOR_EACH_IN_FUNCTION(value, barriers->kernel->item) {
        const GArray *regions = g_hash_table_lookup(regions_of_value, value);
        if (regions) assign_slot(keeper, value, regions);
    }
}

static void find_resumes(Barriers *barriers) {
    const Flow *flow = barriers->shapes->flow;
    barriers->resumes = POOL_NEW(barriers->shapes->pool, Resume, flow->count);
    for (unsigned i = 0; i < flow->count; i++) {
        const Node *node = flow->nodes[i];
        if (i == 0 || node_ends_in_barrier(node->dominator))
            barriers->resumes[barriers->count++] =
                (Resume){node, barriers->live_by_node->pdata[i], g_ptr_array_new()};
    }
}

Barriers *barriers_new(Kernel *kernel) {
    Barriers *barriers = g_new0(Barriers, 1);
    barriers->kernel = kernel;
    barriers->shapes =
        shapes_new(kernel, kernel->item, (ShapeOptions){.pack = {1, 1, 1}, .whole_group = true});
    const Flow *flow = barriers->shapes->flow;
    barriers->slot_of_value = g_hash_table_new(NULL, NULL);
    barriers->live_by_node = flow_live_values(flow);
    find_resumes(barriers);
    kernel->shared_bytes = barriers->count;

    g_autoptr(GHashTable) depths = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) web_parents = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) web_slots = g_hash_table_new(NULL, NULL);
    Keeper keeper = {barriers, false, depths, web_parents, web_slots};
    find_how_group_moves(&keeper);
    for (unsigned i = 0; i < flow->count; i++) {
        FOR_EACH_INSTRUCTION(value, flow->nodes[i]->block) {
            if (LLVMIsAPHINode(value))
                join_web(&keeper, value);
            else
                note_if_recomputed(&keeper, value);
        }
    }
    assign_slots(&keeper);
    if (barriers->tracks_items)
        barriers->position =
            new_slot(barriers, LLVMInt32TypeInContext(LLVMGetModuleContext(kernel->module)), false);
    return barriers;
}

void barriers_free(Barriers *barriers) {
    for (unsigned i = 0; i < barriers->count; i++) g_ptr_array_unref(barriers->resumes[i].kept);
    g_ptr_array_unref(barriers->live_by_node);
    g_hash_table_unref(barriers->slot_of_value);
    shapes_free(barriers->shapes);
    g_free(barriers);
}
