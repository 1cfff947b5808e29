/* Private arrays and structures, and pointers that may lead into any address space. */
#include "common.h"

typedef struct Mixed {
    char tag;
    double weight;
    ushort pair[3];
    uint4 vector;
    uint key;
} Mixed;

typedef struct Point {
    uint x, y, z;
} Point;

typedef struct __attribute__((packed)) Packed {
    uchar tag;
    uint value;
    ushort rest;
} Packed;

constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
constant Point corners[] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};

//! global=203 count=13
kernel void uniform_index(global uint *out, global const uint *in, int count) {
    uint array[16];
    for (int i = 0; i < count; i++) array[i] = in[X + i];
    out[X] = array[count / 2] - array[in[0] % count];
}

kernel void varying_index(global uint *out, global const uint *in) {
    uint counts[8] = {0};
    for (int i = 0; i < 20; i++) counts[in[X + i] & 7] += i;
    for (int i = 0; i < 8; i++) out[X * 8 + i] = counts[i];
}

/* Each work-item has its own array although all that is stored is uniform. */
kernel void uniform_store_under_a_mask(global uint *out, global const uint *in, int count) {
    uint array[16];
    for (int i = 0; i < count; i++) array[i] = i;
    if (in[X] & 1) array[count - 2] = 99;
    out[X] = array[count - 2];
}

kernel void index_follows_the_id(global uint *out, global const uint *in) {
    ushort array[208];
    for (int i = 0; i < 208; i++) array[i] = in[i] + X;
    out[X] = array[X] + array[207 - X];
}

kernel void initialised_array(global uint *out, global const uint *in) {
    uint array[6] = {3, 1, 4, 1, 5, 9};
    array[in[X] % 6] = X;
    out[X] = fold(array[in[X + 1] % 6], array[2]);
}

kernel void array_declared_in_a_loop(global uint *out, global const uint *in) {
    uint trace = 0;
    for (uint turn = in[X] & 3; turn > 0; turn--) {
        uchar marks[9] = {0};
        marks[in[X + turn] % 9] = turn;
        trace = fold(trace, marks[trace % 9] + marks[4]);
    }
    out[X] = trace;
}

kernel void insertion_sort(global uint *out, global const uint *in, int count) {
    uint sorted[16];
    for (int i = 0; i < count; i++) {
        uint value = in[X * 16 + i];
        int place = i;
        for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1];
        sorted[place] = value;
    }
    for (int i = 0; i < count; i++) out[i * 203 + X] = sorted[i];
}

kernel void explicit_stack(global uint *out, global const uint *in) {
    uint stack[12], *top = stack, trace = 0;
    *top++ = X % 4 + 1;
    while (top != stack) {
        uint node = *--top;
        trace = fold(trace, node);
        if (node > 60) continue;
        if (in[X + node] & 3) *top++ = 2 * node;
        if (in[X + node] & 12) *top++ = 2 * node + 1;
    }
    out[X] = trace;
}

kernel void two_dimensional_array(global uint *out, global const uint *in, int count) {
    ulong grid[3][5];
    for (int i = 0; i < 15; i++) grid[i / 5][i % 5] = (ulong)in[X + i] << i;
    grid[in[X] % 3][count % 5] += 1;
    out[X] = grid[count % 3][in[X] % 5] >> 8;
}

kernel void words_read_as_bytes(global uint *out, global const uint *in) {
    union {
        ulong longs[2];
        uint words[4];
        ushort halves[8];
        uchar bytes[16];
    } block;
    for (int i = 0; i < 4; i++) block.words[i] = in[X + i];
    block.bytes[in[X] & 15] = 0x80;
    out[X] = fold(block.halves[in[X] >> 29], block.longs[X & 1] >> 20);
}

kernel void array_read_as_vectors(global uint *out, global const uint *in, int count) {
    uint array[16];
    for (int i = 0; i < 16; i++) array[i] = in[X + i * count];
    vstore3(vload4(0, array + in[X] % 12).wzx, X, out);
}

kernel void pointer_to_either_array(global uint *out, global const uint *in) {
    uint first[4] = {1, 2, 3, 4}, second[6] = {5, 6, 7, 8, 9, 10}, single = 11;
    uint *choices[] = {first + 1, second + (X & 3), &single};
    *choices[in[X] % 3] += X;
    out[X] = fold(fold(first[1], second[X & 3]), single);
}

kernel void pointer_to_any_space(global uint *out, global const uint *in) {
    uint own[2] = {X, 7};
    uint *place = in[X] & 1 ? (uint *)&own[X & 1] : (uint *)&out[X + 1000];
    *place += 5;
    out[X] = own[0] * own[1];
}

kernel void address_as_a_number(global uint *out, global const uint *in) {
    uint array[4] = {1, 2, 3, X};
    *(private uint *)((ulong)(private uint *)array + 4 * (in[X] & 3)) += 5;
    out[X] = fold(array[0], array[3]);
}

kernel void large_array(global uint *out, global const uint *in) {
    uint array[3000];
    for (int i = 0; i < 3000; i++) array[i] = i ^ X;
    out[X] = array[in[X] % 3000];
}

kernel void volatile_variable(global uint *out, global const uint *in) {
    volatile uint sum = 0;
    for (uint i = in[X] & 7; i > 0; i--) sum += i;
    out[X] = sum;
}

kernel void constant_tables(global uint *out, constant uint *in, int count) {
    out[X] = primes[in[X] & 7] * primes[count & 7] + corners[X % 3].y + "sorrel"[X % 6];
}

static Point turn(Point point, uint amount) {
    if (amount & 1) return point;
    return (Point){point.y, point.z + amount, point.x};
}

kernel void structures_through_calls(global Point *out, global const Point *in) {
    Point point = in[X];
    for (uint i = point.x & 3; i > 0; i--) point = turn(point, point.y);
    out[X] = point;
}

kernel void structures_copied_whole(global Point *out, global const Point *in, int count) {
    Point points[4];
    for (int i = 0; i < 4; i++) points[i] = in[X + i];
    if (in[X].x & 1) points[in[X].y & 3] = in[count];
    out[202 - X] = points[in[X].z & 3];
}

kernel void structure_with_mixed_fields(global uint *out, global const Mixed *in) {
    Mixed items[2] = {in[X], in[X + 1]};
    Mixed *item = &items[in[X].key & 1];
    item->pair[item->key % 3] += item->tag;
    item->vector.z ^= item->pair[1];
    out[X] = fold(items[0].vector.z, items[1].vector.z);
}

kernel void packed_structures(global Packed *out, global const Packed *in) {
    out[X].value = in[X].value + in[X].tag;
    if (in[X].rest & 1) out[X].tag = 0;
}

/* Each work-item changes its own copy of the argument. */
kernel void structure_argument(global uint *out, char before, Mixed mixed, Point point,
                               short after) {
    mixed.pair[X % 3] += X;
    if (X & 4) point.y = before;
    out[X] = fold(fold(mixed.pair[1] + mixed.tag, mixed.vector.w + mixed.key), point.y + after);
}

//! global=21x7 count=5
kernel void array_per_row(global uint *out, global const uint *in, int count) {
    uint by_row[8], by_column[8];
    for (int i = 0; i < count; i++) {
        by_row[i] = in[Y + i];
        by_column[i] = in[X + i + 100];
    }
    if (X == Y) by_row[1] = 0;
    out[ID] = fold(by_row[X % count], by_column[Y % count]);
}

//! global=203
//! global=96 local=32
kernel void aligned_to_a_page(global uint *out, global const uint *in) {
    uint own[5] __attribute__((aligned(1024)));
    for (int i = 0; i < 5; i++) own[i] = in[ID + i];
    volatile ulong address = (ulong)own;
    out[ID] = address % 1024 + own[ID % 5];
}
