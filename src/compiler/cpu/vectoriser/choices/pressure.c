/* Counts the vectors that are live at once in each block. */
#include "compiler/cpu/vectoriser/choices/costs.h"

typedef struct Counter {
    const Shapes *shapes;
    const Loop *loop;
    GHashTable *live;
    ByRows now;
} Counter;

static bool is_inside(const Counter *counter, Value instruction) {
    return !counter->loop ||
           loop_contains(counter->loop, flow_node_of(counter->shapes->flow, instruction));
}

/* A value that only passes through the loop waits in memory at no cost, and one that the loop only
 * reads can be a memory operand. */
static double weight_of(const Counter *counter, Value value) {
    double registers = costs_registers(counter->shapes, value);
    if (!registers || is_inside(counter, value)) return registers;
    FOR_EACH_USE(use, value) {
        if (is_inside(counter, LLVMGetUser(use))) return registers / 2;
    }
    return 0;
}

static void count(Counter *counter, Value value, int change) {
    bool by_row = shape_of(counter->shapes, value)->by_row;
    *(by_row ? &counter->now.each_row : &counter->now.shared) += change * weight_of(counter, value);
}

static void make_live(Counter *counter, Value value) {
    if (LLVMIsAInstruction(value) && g_hash_table_add(counter->live, value))
        count(counter, value, 1);
}

static void start_at_end(Counter *counter, const Node *node, const GPtrArray *live_by_node) {
    g_hash_table_remove_all(counter->live);
    counter->loop = node->loop;
    counter->now = (ByRows){0};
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

static ByRows most_live_in(Counter *counter, const Node *node) {
    ByRows most = counter->now;
    for (Value instruction = LLVMGetLastInstruction(node->block);
         instruction && !LLVMIsAPHINode(instruction);
         instruction = LLVMGetPreviousInstruction(instruction)) {
        if (g_hash_table_remove(counter->live, instruction)) count(counter, instruction, -1);
        for (unsigned i = 0; i < ir_input_count(instruction); i++)
            make_live(counter, LLVMGetOperand(instruction, i));
        if (for_rows(counter->now, 2) > for_rows(most, 2)) most = counter->now;
    }
    return most;
}

void costs_count_registers(Costs *costs) {
    const Flow *flow = costs->shapes->flow;
    g_autoptr(GPtrArray) live_by_node = flow_live_values(flow);
    g_autoptr(GHashTable) live = g_hash_table_new(NULL, NULL);
    Counter counter = {.shapes = costs->shapes, .live = live};
    for (unsigned i = 0; i < flow->count; i++) {
        start_at_end(&counter, flow->nodes[i], live_by_node);
        costs->blocks[i].live_registers = most_live_in(&counter, flow->nodes[i]);
    }
}
