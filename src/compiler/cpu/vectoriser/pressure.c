/* Counts the vectors that are live at once in the blocks that run most often. */
#include "compiler/cpu/vectoriser/costs.h"

typedef struct Counter {
    const Shapes *shapes;
    unsigned rows;
    const Loop *loop;
    GHashTable *live;
    double now, most;
} Counter;

static bool is_inside(const Counter *counter, Value instruction) {
    return !counter->loop ||
           loop_contains(counter->loop, flow_node_of(counter->shapes->flow, instruction));
}

/* A value that only passes through the loop waits in memory at no cost, and one that the loop only
 * reads can be a memory operand. */
static double weight_of(const Counter *counter, Value value) {
    double registers = costs_registers(counter->shapes, value);
    if (shape_of(counter->shapes, value)->by_row) registers *= counter->rows;
    if (!registers || is_inside(counter, value)) return registers;
    FOR_EACH_USE(use, value) {
        if (is_inside(counter, LLVMGetUser(use))) return registers / 2;
    }
    return 0;
}

static void make_live(Counter *counter, Value value) {
    if (LLVMIsAInstruction(value) && g_hash_table_add(counter->live, value))
        counter->now += weight_of(counter, value);
}

static void start_at_end(Counter *counter, const Node *node, const GPtrArray *live_by_node) {
    g_hash_table_remove_all(counter->live);
    counter->loop = node->loop;
    counter->now = 0;
    for (unsigned s = 0; s < node->successor_count; s++) {
        const Node *successor = node->successors[s];
        const GPtrArray *values = live_by_node->pdata[successor->index];
        for (unsigned i = 0; i < values->len; i++) {
            Value value = values->pdata[i];
            bool is_its_phi =
                LLVMIsAPHINode(value) && LLVMGetInstructionParent(value) == successor->block;
            make_live(counter, is_its_phi ? ir_incoming(value, node->block) : value);
        }
    }
}

static void count_block(Counter *counter, const Node *node) {
    for (Value instruction = LLVMGetLastInstruction(node->block);
         instruction && !LLVMIsAPHINode(instruction);
         instruction = LLVMGetPreviousInstruction(instruction)) {
        if (g_hash_table_remove(counter->live, instruction))
            counter->now -= weight_of(counter, instruction);
        for (unsigned i = 0; i < ir_input_count(instruction); i++)
            make_live(counter, LLVMGetOperand(instruction, i));
        counter->most = MAX(counter->most, counter->now);
    }
}

double costs_register_pressure(const Shapes *shapes, unsigned rows) {
    static const double busy_share = 0.25;
    const Flow *flow = shapes->flow;
    const double *frequencies = costs_frequencies(shapes);
    double highest = 0;
    for (unsigned i = 0; i < flow->count; i++) highest = MAX(highest, frequencies[i]);
    g_autoptr(GPtrArray) live_by_node = flow_live_values(flow);
    g_autoptr(GHashTable) live = g_hash_table_new(NULL, NULL);
    Counter counter = {.shapes = shapes, .rows = rows, .live = live, .most = 1};
    for (unsigned i = 0; i < flow->count; i++) {
        if (frequencies[i] < highest * busy_share) continue;
        start_at_end(&counter, flow->nodes[i], live_by_node);
        count_block(&counter, flow->nodes[i]);
    }
    return counter.most;
}
