/* The control-flow graph of a reducible function, with its dominators and loops.
 *
 * Nodes are numbered so that every edge but a back edge goes forward, a loop's nodes are adjacent,
 * and so are the nodes of one loop that a node dominates. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct Node Node;

typedef struct Loop {
    Node *header, *last;
    struct Loop *parent;
    bool is_innermost;
} Loop;

struct Node {
    Block block;
    unsigned index;
    Node *dominator;
    Loop *loop; /* The innermost, or NULL. */
    Node **successors, **predecessors;
    unsigned successor_count, predecessor_count;
};

typedef struct Flow {
    Node **nodes; /* The reachable blocks. */
    unsigned count;
    GHashTable *node_of_block;
    Pool *pool;
} Flow;

Flow *flow_new(Value function);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

Node *flow_node(const Flow *flow, Block block);
Node *flow_node_of(const Flow *flow, Value instruction);

static inline bool loop_contains(const Loop *loop, const Node *node) {
    return loop->header->index <= node->index && node->index <= loop->last->index;
}

static inline bool node_is_header(const Node *node) {
    return node->loop && node->loop->header == node;
}

/* Whether the node ends its loop. In canonical form it has the only back edge, and no other edge.
 */
static inline bool node_is_latch(const Node *node) {
    return node->successor_count == 1 && node->successors[0]->index <= node->index;
}

/* The nearest earlier node that runs in exactly the iterations in which this one does; or NULL. */
const Node *flow_earlier_twin(const Flow *flow, const Node *node);

/* Whether branch weights say that the node seldom runs. */
bool node_is_unlikely(const Node *node);

/* Undefined behaviour in one work-item must take along neither its neighbours nor the host. */
void flow_return_where_unreachable(Value function);

/* Gives each loop a single entry. */
void flow_make_reducible(Value function);

/* In structures.c, for a function whose loops have phis for what leaves them. */
void flow_take_structures_apart(Value function);

/* Gives the function the form that the vectoriser takes: one return, two-way branches, and loops
 * that have a preheader, a latch that only jumps back, and phis for the values that leave them. */
void flow_make_canonical(Value function);

/* For each node, by index, the instructions whose values are live on entry, after its phis. The
 * order is that of the function. */
GPtrArray *flow_live_values(const Flow *flow);
