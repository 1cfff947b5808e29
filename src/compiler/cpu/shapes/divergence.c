/* Follows the two sides of a divergent branch until they meet. Each path carries a label, and a
 * block that two labels reach is a join. */
#include "compiler/cpu/shapes/shapes.h"

typedef struct Walk {
    Shapes *shapes;
    unsigned *labels; /* By node index; 0 where no path has come. */
    unsigned last_label, open_paths;
    bool by_row;
} Walk;

static void mark_join(Walk *walk, const Node *node) {
    NodeDivergence *divergence = &walk->shapes->divergence[node->index];
    divergence->is_join = true;
    divergence->join_by_row |= walk->by_row;
}

static void arrive(Walk *walk, const Node *node, unsigned label) {
    unsigned *known = &walk->labels[node->index];
    if (!*known) {
        *known = label;
        walk->open_paths++;
    } else if (*known != label) {
        *known = ++walk->last_label;
        mark_join(walk, node);
    }
}

/* Some lanes go round again while others have left, so each exit may be taken at any time. */
static void diverge_loop(Walk *walk, const Loop *loop) {
    walk->shapes->divergence[loop->header->index].loop_diverges = true;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        const Node *node = walk->shapes->flow->nodes[i];
        for (unsigned s = 0; s < node->successor_count; s++) {
            if (loop_contains(loop, node->successors[s])) continue;
            arrive(walk, node->successors[s], ++walk->last_label);
            mark_join(walk, node->successors[s]);
        }
    }
}

void divergence_spread(Shapes *shapes, const Node *branch) {
    g_autofree unsigned *labels = g_new0(unsigned, shapes->flow->count);
    Walk walk = {shapes, labels, 0, 0, shapes->divergence[branch->index].branch_by_row};
    for (unsigned s = 0; s < branch->successor_count; s++)
        arrive(&walk, branch->successors[s], ++walk.last_label);
    for (unsigned i = branch->index + 1; walk.open_paths > 1; i++) {
        const Node *node = shapes->flow->nodes[i];
        if (!labels[i]) continue;
        walk.open_paths--;
        if (!node_is_latch(node))
            for (unsigned s = 0; s < node->successor_count; s++)
                arrive(&walk, node->successors[s], labels[i]);
        else if (loop_contains(node->loop, branch))
            diverge_loop(&walk, node->loop);
    }
}
