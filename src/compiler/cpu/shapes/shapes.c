/* Finds the shapes by sweeping over the function until nothing changes. Phis start from what their
 * first edge brings and only ever lose precision, so the sweeps end. */
#include "compiler/cpu/shapes/shapes.h"

#include "abi/launch.h"

OffsetRange offsets_range(const int64_t *offsets, unsigned count) {
    OffsetRange range = {offsets[0], offsets[0]};
    for (unsigned i = 1; i < count; i++)
        range = (OffsetRange){MIN(range.least, offsets[i]), MAX(range.greatest, offsets[i])};
    return range;
}

bool offsets_have_stride(const int64_t *offsets, unsigned count, int64_t stride) {
    for (unsigned i = 1; i < count; i++)
        if (offsets[i] != offsets[0] + i * stride) return false;
    return true;
}

const int64_t *shapes_intern(const Shapes *shapes, const int64_t *offsets) {
    GBytes *key = g_bytes_new(offsets, pack_width(shapes->options.pack) * sizeof *offsets);
    GBytes *known = g_hash_table_lookup(shapes->patterns, key);
    if (known)
        g_bytes_unref(key);
    else
        g_hash_table_add(shapes->patterns, known = key);
    return g_bytes_get_data(known, NULL);
}

static Shape uniform(const Shapes *shapes) {
    return (Shape){.spread = SPREAD_UNIFORM,
                   .offsets = shapes->zeros,
                   .no_wrap = EITHER_WAY,
                   .extends = EITHER_WAY};
}

static Shape varying(bool by_row) { return (Shape){.spread = SPREAD_VARYING, .by_row = by_row}; }

static Shape *entry_for(const Shapes *shapes, Value value) {
    Shape *shape = g_hash_table_lookup(shapes->shape_of_value, value);
    if (shape) return shape;
    shape = POOL_NEW(shapes->pool, Shape, 1);
    g_hash_table_insert(shapes->shape_of_value, value, shape);
    if (LLVMIsAInstruction(value)) return shape;
    *shape = uniform(shapes);
    shape->is_early = true;
    int64_t number;
    if (ir_constant(value, &number)) shape->low_count = 64, shape->low_bits = number;
    return shape;
}

const Shape *shape_of(const Shapes *shapes, Value value) { return entry_for(shapes, value); }

static void set_parameter_shapes(Shapes *shapes) {
    Pack pack = shapes->options.pack;
    Shape *x = entry_for(shapes, LLVMGetParam(shapes->function, PARAMETER_X));
    Shape *y = entry_for(shapes, LLVMGetParam(shapes->function, PARAMETER_Y));
    Shape *z = entry_for(shapes, LLVMGetParam(shapes->function, PARAMETER_Z));
    Shape *item = entry_for(shapes, LLVMGetParam(shapes->function, PARAMETER_ITEM));
    if (shapes->options.whole_group) {
        *x = *y = *z = *item = varying(false);
        return;
    }
    unsigned width = pack_width(pack);
    int64_t *consecutive = POOL_NEW(shapes->pool, int64_t, width);
    for (unsigned lane = 0; lane < width; lane++) consecutive[lane] = lane;
    x->spread = SPREAD_OFFSET;
    x->offsets = shapes_intern(shapes, consecutive);
    *item = *x;
    uint64_t extent = shapes->kernel->extent[0];
    x->low_count = extent && extent <= width ? 64 : __builtin_ctz(width);
    y->by_row = item->by_row = pack.rows > 1;
}

static bool any_input_by_row(const Shapes *shapes, Value instruction) {
    for (unsigned i = 0; i < ir_input_count(instruction); i++) {
        Value input = LLVMGetOperand(instruction, i);
        if (!LLVMValueIsBasicBlock(input) && shape_of(shapes, input)->by_row) return true;
    }
    return false;
}

static Shape of_load(const Shapes *shapes, Value load) {
    const Shape *address = shape_of(shapes, ir_address(load));
    if (!shape_is_scalar(address)) return varying(address->by_row);
    Shape shape = uniform(shapes);
    shape.by_row = address->by_row;
    shape.is_early = item_load_is_invariant(load);
    return shape;
}

/* A sub-group is one register, so what its work-items agree on is uniform in the pack. */
static bool agrees_in_sub_group(const Shapes *shapes, Value call) {
    int64_t cluster;
    if (shapes->options.whole_group) return false;
    if (ir_calls(call, SUB_GROUP_PREFIX "shuffle"))
        return shape_is_scalar(shape_of(shapes, LLVMGetOperand(call, 1)));
    if (ir_calls_prefix(call, SUB_GROUP_PREFIX "reduce"))
        return ir_constant(LLVMGetOperand(call, 3), &cluster) && cluster >= SUB_GROUP_SIZE;
    return ir_calls(call, SUB_GROUP_PREFIX "ballot");
}

static Shape merge(const Shapes *shapes, Shape a, const Shape *b) {
    if (b->spread == SPREAD_UNSET) return a;
    bool by_row = a.by_row || b->by_row;
    if (b->is_guarded || b->spread == SPREAD_VARYING) return varying(by_row);
    if (a.spread != SPREAD_UNSET && a.offsets != b->offsets) return varying(by_row);
    Shape merged = b->spread == SPREAD_UNIFORM
                       ? uniform(shapes)
                       : (Shape){.spread = SPREAD_OFFSET, .offsets = b->offsets};
    merged.by_row = by_row;
    merged.low_count = b->low_count;
    if (a.spread != SPREAD_UNSET) {
        uint64_t differing = a.low_bits ^ b->low_bits;
        merged.low_count =
            MIN(MIN(a.low_count, b->low_count), differing ? __builtin_ctzll(differing) : 64);
    }
    merged.low_bits = b->low_bits & low_mask(merged.low_count);
    return merged;
}

static Shape of_phi(const Shapes *shapes, const Node *node, Value phi) {
    Shape shape = *shape_of(shapes, phi);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        Value incoming = LLVMGetIncomingValue(phi, i);
        if (!LLVMIsUndef(incoming)) shape = merge(shapes, shape, shape_of(shapes, incoming));
    }
    if (shape.spread == SPREAD_UNSET) shape = uniform(shapes);
    const NodeDivergence *divergence = &shapes->divergence[node->index];
    return divergence->is_join ? varying(shape.by_row || divergence->join_by_row) : shape;
}

static Shape of_instruction(const Shapes *shapes, const Node *node, Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMPHI) return of_phi(shapes, node, instruction);
    if (ir_calls_prefix(instruction, FLAT_PREFIX))
        return varying(any_input_by_row(shapes, instruction));
    if (ir_is_pure(instruction)) return shape_by_rules(shapes, instruction);
    if (ir_is_plain_access(instruction) && opcode == LLVMLoad) return of_load(shapes, instruction);
    if (ir_is_plain_access(instruction)) return varying(any_input_by_row(shapes, instruction));
    if (agrees_in_sub_group(shapes, instruction)) return uniform(shapes);
    return varying(shapes->options.pack.rows > 1);
}

static bool same_shape(const Shape *a, const Shape *b) {
    return a->spread == b->spread && a->offsets == b->offsets && a->by_row == b->by_row &&
           a->low_count == b->low_count;
}

static bool update_branch(Shapes *shapes, const Node *node) {
    if (node->successor_count < 2) return false;
    const Shape *condition =
        shape_of(shapes, LLVMGetCondition(LLVMGetBasicBlockTerminator(node->block)));
    NodeDivergence *divergence = &shapes->divergence[node->index];
    bool diverges = !shape_is_scalar(condition) || condition->by_row;
    if (diverges <= divergence->branch_diverges && condition->by_row <= divergence->branch_by_row)
        return false;
    divergence->branch_diverges = true;
    divergence->branch_by_row |= condition->by_row;
    divergence_spread(shapes, node);
    return true;
}

/* Returns whether something that an earlier block may depend on has changed. */
static bool sweep(Shapes *shapes) {
    bool changed = false;
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const Node *node = shapes->flow->nodes[i];
        FOR_EACH_INSTRUCTION(instruction, node->block) {
            Shape shape = of_instruction(shapes, node, instruction);
            Shape *known = entry_for(shapes, instruction);
            changed |= node->loop && !same_shape(known, &shape);
            *known = shape;
        }
        changed |= update_branch(shapes, node) && node->loop;
    }
    return changed;
}

static void analyse(Shapes *shapes) {
    g_hash_table_remove_all(shapes->shape_of_value);
    shapes->divergence = POOL_NEW(shapes->pool, NodeDivergence, shapes->flow->count);
    set_parameter_shapes(shapes);
    while (sweep(shapes)) continue;
}

static bool has_pattern(Value instruction, const void *shapes) {
    return shape_of(shapes, instruction)->spread != SPREAD_VARYING;
}

/* A wrong guess sends the whole pack the slow way, so only those are assumed that keep an address
 * from varying or a branch from diverging. */
static GHashTable *find_worth_assuming(const Shapes *shapes) {
    GHashTable *worth = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN_FUNCTION(instruction, shapes->function) {
        if (ir_address(instruction))
            ir_collect_sources(worth, ir_address(instruction), has_pattern, shapes);
        if (ir_opcode(instruction) == LLVMBr && LLVMIsConditional(instruction))
            ir_collect_sources(worth, LLVMGetCondition(instruction), has_pattern, shapes);
    }
    return worth;
}

Shapes *shapes_new(const Kernel *kernel, Value function, ShapeOptions options) {
    Shapes *shapes = g_new(Shapes, 1);
    *shapes = (Shapes){
        .kernel = kernel,
        .function = function,
        .options = options,
        .flow = flow_new(function),
        .shape_of_value = g_hash_table_new(NULL, NULL),
        .patterns =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .pool = pool_new(),
    };
    shapes->zeros =
        shapes_intern(shapes, POOL_NEW(shapes->pool, int64_t, pack_width(options.pack)));
    analyse(shapes);
    if (options.assume) {
        shapes->worth_assuming = find_worth_assuming(shapes);
        analyse(shapes);
    }
    return shapes;
}

void shapes_free(Shapes *shapes) {
    flow_free(shapes->flow);
    g_hash_table_unref(shapes->shape_of_value);
    g_hash_table_unref(shapes->patterns);
    g_clear_pointer(&shapes->worth_assuming, g_hash_table_unref);
    g_ptr_array_unref(shapes->pool);
    g_free(shapes);
}
