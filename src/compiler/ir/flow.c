#include "compiler/ir/flow.h"

#include "compiler/ir/passes.h"
#include "compiler/shim.h"

Node *flow_node(const Flow *flow, Block block) {
    return g_hash_table_lookup(flow->node_of_block, block);
}

Node *flow_node_of(const Flow *flow, Value instruction) {
    return flow_node(flow, LLVMGetInstructionParent(instruction));
}

static Node *add_node(Flow *flow, Block block) {
    Node *node = POOL_NEW(flow->pool, Node, 1);
    node->block = block;
    unsigned successors = LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block));
    node->successors = POOL_NEW(flow->pool, Node *, successors);
    g_hash_table_insert(flow->node_of_block, block, node);
    return node;
}

static void *pop(GPtrArray *stack) { return g_ptr_array_steal_index(stack, stack->len - 1); }

/* Creates the nodes, in reverse post-order. */
static void discover(Flow *flow, Value function) {
    unsigned unfilled = LLVMCountBasicBlocks(function);
    Node **order = POOL_NEW(flow->pool, Node *, unfilled);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, add_node(flow, LLVMGetFirstBasicBlock(function)));
    while (stack->len) {
        Node *node = stack->pdata[stack->len - 1];
        Value terminator = LLVMGetBasicBlockTerminator(node->block);
        if (node->successor_count == LLVMGetNumSuccessors(terminator)) {
            order[--unfilled] = pop(stack);
            flow->count++;
            continue;
        }
        Block block = LLVMGetSuccessor(terminator, node->successor_count);
        Node *successor = flow_node(flow, block);
        if (!successor) g_ptr_array_add(stack, successor = add_node(flow, block));
        node->successors[node->successor_count++] = successor;
        successor->predecessor_count++;
    }
    flow->nodes = order + unfilled;
}

static void link_predecessors(Flow *flow) {
    for (unsigned i = 0; i < flow->count; i++) {
        Node *node = flow->nodes[i];
        node->index = i;
        node->predecessors = POOL_NEW(flow->pool, Node *, node->predecessor_count);
        node->predecessor_count = 0;
    }
    for (unsigned i = 0; i < flow->count; i++)
        for (unsigned s = 0; s < flow->nodes[i]->successor_count; s++) {
            Node *successor = flow->nodes[i]->successors[s];
            successor->predecessors[successor->predecessor_count++] = flow->nodes[i];
        }
}

static Node *common_dominator(Node *a, Node *b) {
    while (a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* Back edges of a reducible graph change no dominator, so one sweep is enough. */
static void find_dominators(Flow *flow) {
    for (unsigned i = 1; i < flow->count; i++) {
        Node *node = flow->nodes[i];
        for (unsigned p = 0; p < node->predecessor_count; p++) {
            Node *from = node->predecessors[p];
            if (from->index >= i) continue;
            node->dominator = node->dominator ? common_dominator(node->dominator, from) : from;
        }
    }
}

static void push_predecessors(GPtrArray *stack, const Node *node, unsigned least_index) {
    for (unsigned p = 0; p < node->predecessor_count; p++)
        if (node->predecessors[p]->index >= least_index)
            g_ptr_array_add(stack, node->predecessors[p]);
}

/* Walks backwards from the back edges. Inner loops exist already and are taken whole. */
static void find_loop(Flow *flow, Node *header, GPtrArray *stack) {
    push_predecessors(stack, header, header->index);
    if (!stack->len) return;
    Loop *loop = header->loop = POOL_NEW(flow->pool, Loop, 1);
    *loop = (Loop){.header = header, .is_innermost = true};
    while (stack->len) {
        Node *node = pop(stack);
        Loop *outermost = node->loop;
        while (outermost && outermost->parent) outermost = outermost->parent;
        if (outermost == loop) continue;
        if (outermost) {
            outermost->parent = loop;
            loop->is_innermost = false;
            node = outermost->header;
        } else {
            node->loop = loop;
        }
        push_predecessors(stack, node, header->index);
    }
}

static bool is_nested_in(const Node *node, const Loop *loop) {
    for (const Loop *around = node->loop; around; around = around->parent)
        if (around == loop) return true;
    return false;
}

/* Renumbers by a walk of the dominator tree in which a node outside its dominator's loop hangs from
 * that loop's header, behind the loop's own nodes. */
static void renumber(Flow *flow) {
    g_autofree GSList **children = g_new0(GSList *, flow->count);
    g_autofree GSList **after_loop = g_new0(GSList *, flow->count);
    for (unsigned i = 1; i < flow->count; i++) {
        Node *node = flow->nodes[i];
        GSList **list = &children[node->dominator->index];
        for (Loop *loop = node->dominator->loop; loop && !is_nested_in(node, loop);
             loop = loop->parent)
            list = &after_loop[loop->header->index];
        *list = g_slist_prepend(*list, node);
    }
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, flow->nodes[0]);
    for (unsigned index = 0; stack->len; index++) {
        Node *node = pop(stack);
        g_autoptr(GSList) last_first =
            g_slist_concat(after_loop[node->index], children[node->index]);
        for (GSList *child = last_first; child; child = child->next)
            g_ptr_array_add(stack, child->data);
        node->index = index;
        flow->nodes[index] = node;
        for (Loop *loop = node->loop; loop; loop = loop->parent) loop->last = node;
    }
}

Flow *flow_new(Value function) {
    Flow *flow = g_new0(Flow, 1);
    flow->pool = pool_new();
    flow->node_of_block = g_hash_table_new(NULL, NULL);
    discover(flow, function);
    link_predecessors(flow);
    find_dominators(flow);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (unsigned i = flow->count; i-- > 0;) find_loop(flow, flow->nodes[i], stack);
    renumber(flow);
    return flow;
}

void flow_free(Flow *flow) {
    g_hash_table_unref(flow->node_of_block);
    g_ptr_array_unref(flow->pool);
    g_free(flow);
}

void flow_return_where_unreachable(Value function) {
    FOR_EACH_BLOCK(block, function) {
        Value terminator = LLVMGetBasicBlockTerminator(block);
        if (ir_opcode(terminator) != LLVMUnreachable) continue;
        LLVMInstructionEraseFromParent(terminator);
        g_autoptr(Builder) builder = ir_builder_at_end(block);
        Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
        LLVMBuildRet(builder, ir_is(result, LLVMVoidTypeKind) ? NULL : LLVMConstNull(result));
    }
}

static bool has_exit(const Flow *flow, const Loop *loop) {
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        for (unsigned s = 0; s < flow->nodes[i]->successor_count; s++)
            if (!loop_contains(loop, flow->nodes[i]->successors[s])) return true;
    return false;
}

/* An exit that is never taken keeps the return last, so that a pack can skip the loop. */
static void give_endless_loops_an_exit(Value function) {
    g_autoptr(Flow) flow = flow_new(function);
    for (unsigned i = 0; i < flow->count; i++) {
        const Node *node = flow->nodes[i];
        if (!node_is_header(node) || has_exit(flow, node->loop)) continue;
        Value terminator = LLVMGetBasicBlockTerminator(node->block);
        g_autoptr(Builder) builder = ir_builder_before(terminator);
        Block rest = ir_cut_before(builder, terminator);
        Block exit = ir_new_block(builder, "never");
        LLVMBuildCondBr(builder, LLVMConstAllOnes(ir_int_type(builder, 1)), rest, exit);
        LLVMPositionBuilderAtEnd(builder, exit);
        LLVMBuildRetVoid(builder);
    }
}

/* LLVM 22's pass takes no switch, and breaks phis when it redirects some conditional branches. */
void flow_make_reducible(Value function) {
    if (shim_is_irreducible(function))
        passes_run_on(function,
                      "lower-switch,unreachableblockelim,break-crit-edges,fix-irreducible");
}

void flow_make_canonical(Value function) {
    passes_run_on(function, "lower-switch,unreachableblockelim");
    flow_make_reducible(function);
    flow_return_where_unreachable(function);
    give_endless_loops_an_exit(function);
    passes_run_on(function, "mergereturn,loop-simplify,lcssa");
    flow_take_structures_apart(function);
    g_autoptr(Flow) flow = flow_new(function);
    for (unsigned i = 0; i < flow->count; i++) {
        Node *node = flow->nodes[i];
        for (unsigned s = 0; node->successor_count > 1 && s < node->successor_count; s++)
            if (node->successors[s]->index <= i)
                shim_split_edge(node->block, node->successors[s]->block);
    }
}

/* Marks `value` live on entry to the stacked nodes and to all between them and its definition. */
static void spread_liveness(Value value, const Node *home, GPtrArray *stack, GPtrArray *live) {
    while (stack->len) {
        Node *node = pop(stack);
        GPtrArray *values = live->pdata[node->index];
        if (node == home && !LLVMIsAPHINode(value)) continue;
        if (values->len && values->pdata[values->len - 1] == value) continue;
        g_ptr_array_add(values, value);
        if (node != home) push_predecessors(stack, node, 0);
    }
}

static void push_nodes_of_uses(const Flow *flow, Value value, GPtrArray *stack) {
    FOR_EACH_USE(use, value) {
        Value user = LLVMGetUser(use);
        Block block = LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, ir_use_position(use))
                                           : LLVMGetInstructionParent(user);
        g_ptr_array_add(stack, flow_node(flow, block));
    }
}

GPtrArray *flow_live_values(const Flow *flow) {
    GPtrArray *live = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < flow->count; i++) g_ptr_array_add(live, g_ptr_array_new());
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (unsigned i = 0; i < flow->count; i++) {
        FOR_EACH_INSTRUCTION(value, flow->nodes[i]->block) {
            push_nodes_of_uses(flow, value, stack);
            spread_liveness(value, flow->nodes[i], stack, live);
        }
    }
    return live;
}

bool node_is_unlikely(const Node *node) {
    if (node->predecessor_count != 1 || node->dominator->successor_count != 2) return false;
    Value branch = LLVMGetBasicBlockTerminator(node->dominator->block);
    Value weights = ir_metadata(branch, "prof");
    if (!weights) return false;
    int last = LLVMGetNumOperands(weights) - 1;
    bool is_second = node->dominator->successors[1] == node;
    return LLVMConstIntGetZExtValue(LLVMGetOperand(weights, last - !is_second)) * 1000 <
           LLVMConstIntGetZExtValue(LLVMGetOperand(weights, last - is_second));
}

const Node *flow_earlier_twin(const Flow *flow, const Node *node) {
    const Node *from = node->dominator;
    while (from && from->loop != node->loop) from = from->dominator;
    for (unsigned i = from ? from->index : node->index; i < node->index; i++)
        for (unsigned s = 0; s < flow->nodes[i]->successor_count; s++)
            if (flow->nodes[i]->successors[s]->index > node->index) return NULL;
    return from;
}
