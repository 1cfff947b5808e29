#include "compiler/cpu/vectoriser/access.h"

static unsigned lanes_of(Value vector) { return LLVMGetVectorSize(LLVMTypeOf(vector)); }

void deinterleave(Builder *builder, Value *vectors, unsigned count) {
    unsigned lanes = lanes_of(vectors[0]);
    int sides[2][MAX_LANES];
    for (unsigned lane = 0; lane < lanes; lane++)
        sides[0][lane] = 2 * lane, sides[1][lane] = 2 * lane + 1;
    for (unsigned round = 1; round < count; round *= 2) {
        Value sorted[MAX_LANES];
        for (unsigned i = 0; i < count; i++) {
            unsigned pair = i % (count / 2);
            sorted[i] = ir_shuffle(builder, vectors[2 * pair], vectors[2 * pair + 1],
                                   sides[i / (count / 2)], lanes);
        }
        for (unsigned i = 0; i < count; i++) vectors[i] = sorted[i];
    }
}

void interleave(Builder *builder, Value *vectors, unsigned count) {
    unsigned lanes = lanes_of(vectors[0]);
    int halves[2][MAX_LANES];
    for (unsigned lane = 0; lane < lanes; lane++) {
        halves[0][lane] = lane % 2 * lanes + lane / 2;
        halves[1][lane] = halves[0][lane] + lanes / 2;
    }
    for (unsigned round = 1; round < count; round *= 2) {
        Value zipped[MAX_LANES];
        for (unsigned i = 0; i < count; i++)
            zipped[i] = ir_shuffle(builder, vectors[i / 2], vectors[i / 2 + count / 2],
                                   halves[i % 2], lanes);
        for (unsigned i = 0; i < count; i++) vectors[i] = zipped[i];
    }
}

Value pick_elements(Builder *builder, const Value *sources, unsigned count, const int *picks) {
    int lanes = lanes_of(sources[0]);
    Value result = LLVMGetPoison(LLVMTypeOf(sources[0]));
    for (int source = 0; source < (int)count; source++) {
        int indices[MAX_LANES];
        bool is_needed = false;
        for (int lane = 0; lane < lanes; lane++) {
            int from = picks[lane] < 0 ? (int)count : picks[lane] / lanes;
            indices[lane] = from == source  ? picks[lane] % lanes
                            : from < source ? lanes + lane
                                            : -1;
            is_needed |= from == source;
        }
        if (is_needed) result = ir_shuffle(builder, sources[source], result, indices, lanes);
    }
    return result;
}
