/* Runs a population of bytecode programs on a few test cases each. */
//! global 1500 7
//! in uchar 144000 random 0 12
//! in uint 28 random 1 1000
//! out uint 10500
//! value int 96
enum {
    LOAD_A,
    LOAD_B,
    LOAD_C,
    LOAD_D,
    DUPLICATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    SWAP,
    SKIP_IF_ODD,
    ROTATE
};
#define CAPACITY 24

kernel void run(global const uchar *programs, constant uint *cases, global uint *results,
                int length) {
    int program = get_global_id(0), test = get_global_id(1);
    global const uchar *code = programs + program * length;
    uint stack[CAPACITY], top = 1;
    int depth = 0;
    for (int pc = 0; pc < length; pc++) {
        uchar op = code[pc];
        if (op <= DUPLICATE ? depth == CAPACITY : op <= SWAP && depth == 0) continue;
        switch (op) {
        case LOAD_A:
        case LOAD_B:
        case LOAD_C:
        case LOAD_D:
            stack[depth++] = top;
            top = cases[test * 4 + op];
            break;
        case DUPLICATE: stack[depth++] = top; break;
        case ADD: top += stack[--depth]; break;
        case SUBTRACT: top -= stack[--depth]; break;
        case MULTIPLY: top *= stack[--depth]; break;
        case DIVIDE:
            depth--;
            if (top) top = stack[depth] / top;
            break;
        case SWAP: {
            uint below = stack[depth - 1];
            stack[depth - 1] = top;
            top = below;
            break;
        }
        case SKIP_IF_ODD: pc += top & 1; break;
        case ROTATE: top = rotate(top, 5u); break;
        }
    }
    results[program * get_global_size(1) + test] = top;
}
