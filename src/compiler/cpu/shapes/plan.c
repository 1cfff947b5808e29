#include "compiler/cpu/shapes/plan.h"

/* A test and a branch cost about as much as this many instructions. */
enum { MAX_UNTESTED_INSTRUCTIONS = 8 };

typedef struct Planner {
    const Shapes *shapes;
    Node **nodes;
    Step *steps;
} Planner;

static unsigned deferred_at(const GArray *set, unsigned i) {
    return g_array_index(set, unsigned, i);
}

static void defer(GArray *set, unsigned index) {
    unsigned place = 0;
    while (place < set->len && deferred_at(set, place) < index) place++;
    if (place == set->len || deferred_at(set, place) != index)
        g_array_insert_val(set, place, index);
}

/* Goes to the first of `targets` and the deferred nodes, and hands it the rest. `is_sure` says that
 * lanes do go to a single target. */
static const Node *go_on(Planner *planner, const Step *from, Node *const *targets, unsigned count,
                         bool is_sure) {
    g_autoptr(GArray) all = g_array_copy(from->deferred);
    for (unsigned i = 0; i < count; i++) defer(all, targets[i]->index);
    if (!all->len) return NULL;
    const Node *next = planner->nodes[deferred_at(all, 0)];
    Step *step = &planner->steps[next->index];
    for (unsigned i = 1; i < all->len; i++) defer(step->deferred, deferred_at(all, i));
    step->may_be_empty |= !(is_sure && next == targets[0]);
    return next;
}

static const Node *find_twin(const Planner *planner, const Node *node) {
    if (node_is_header(node))
        return planner->shapes->divergence[node->index].loop_diverges ? NULL : node->dominator;
    return flow_earlier_twin(planner->shapes->flow, node);
}

static void defer_exits(Step *header, const Planner *planner, const Loop *loop) {
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        for (unsigned s = 0; s < planner->nodes[i]->successor_count; s++)
            if (!loop_contains(loop, planner->nodes[i]->successors[s]))
                defer(header->deferred, planner->nodes[i]->successors[s]->index);
}

static void find_mask(Planner *planner, const Node *node) {
    Step *step = &planner->steps[node->index];
    if (planner->shapes->divergence[node->index].loop_diverges)
        defer_exits(step, planner, node->loop);
    const Node *twin = step->deferred->len ? find_twin(planner, node) : planner->nodes[0];
    step->mask_source = twin && twin != node ? planner->steps[twin->index].mask_source : node;
    if (twin) step->may_be_empty = twin != node && planner->steps[twin->index].may_be_empty;
}

static bool must_not_run_empty(const Planner *planner, const Node *node) {
    if (node->successor_count == 2 && !planner->shapes->divergence[node->index].branch_diverges)
        return true;
    if (node->successor_count == 1 && node_is_header(node->successors[0])) return true;
    /* However short, it may open a long run of short blocks. */
    if (node_is_unlikely(node)) return true;
    unsigned cost = 0;
    FOR_EACH_INSTRUCTION(instruction, node->block) {
        if (LLVMIsAPHINode(instruction) || LLVMIsATerminatorInst(instruction)) continue;
        if (!ir_is_pure(instruction) || ++cost > MAX_UNTESTED_INSTRUCTIONS) return true;
    }
    return false;
}

static void plan_node(Planner *planner, const Node *node) {
    Step *step = &planner->steps[node->index];
    find_mask(planner, node);
    if (step->may_be_empty && must_not_run_empty(planner, node)) {
        step->skip_to = go_on(planner, step, NULL, 0, false);
        step->may_be_empty = false;
    }
    if (node_is_latch(node)) {
        step->next[0] = node->successors[0];
    } else if (planner->shapes->divergence[node->index].branch_diverges || !node->successor_count) {
        step->next[0] = go_on(planner, step, node->successors, node->successor_count, false);
    } else {
        for (unsigned s = 0; s < node->successor_count; s++)
            step->next[s] = go_on(planner, step, &node->successors[s], 1, !step->may_be_empty);
    }
}

static bool spread_masks_by_row(Planner *planner) {
    bool changed = false;
    for (unsigned i = 1; i < planner->shapes->flow->count; i++) {
        const Node *node = planner->nodes[i];
        Step *step = &planner->steps[i];
        bool by_row = planner->steps[step->mask_source->index].mask_by_row;
        for (unsigned p = 0; step->mask_source == node && p < node->predecessor_count; p++) {
            unsigned from = node->predecessors[p]->index;
            by_row |=
                planner->steps[from].mask_by_row || planner->shapes->divergence[from].branch_by_row;
        }
        changed |= by_row != step->mask_by_row;
        step->mask_by_row = by_row;
    }
    return changed;
}

const Step *plan_new(Shapes *shapes) {
    unsigned count = shapes->flow->count;
    Planner planner = {shapes, shapes->flow->nodes, POOL_NEW(shapes->pool, Step, count)};
    for (unsigned i = 0; i < count; i++)
        planner.steps[i].deferred = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; i < count; i++) plan_node(&planner, planner.nodes[i]);
    while (spread_masks_by_row(&planner)) continue;
    return planner.steps;
}

void plan_free(const Shapes *shapes, const Step *steps) {
    for (unsigned i = 0; i < shapes->flow->count; i++) g_array_unref(steps[i].deferred);
}
