/* Groups of one work-item, whose loops carry floating-point numbers. */
#include "common.h"

typedef struct Body {
    float x, y, pull_x, pull_y, mass;
} Body;

/* Enough work for vectors to pay. */
static float curve(float x) {
#pragma unroll
    for (int i = 0; i < 10; i++) x = (x * 0.3f + i) / 3;
    return x;
}

//! global=1
//! global=5 local=1
kernel void pulls_on_neighbours(global float *out, global const float *reals) {
    local Body bodies[45];
    for (int i = 0; i < 45; i++) bodies[i] = (Body){reals[X + i], reals[100 + i], 0, 1, i};
    float energy = 0;
    for (int i = 0; i < 45; i++) {
        float pull = -0.0f;
        for (int j = 0; j < 45; j++) {
            float dx = bodies[j].x - reals[200 + i], dy = bodies[j].y - reals[300 + i];
            if (dx * dx + dy * dy > 40) continue;
            float strength = curve(dx * dy) * bodies[j].mass;
            pull -= strength;
            if (dx > 0) energy += curve(strength);
            bodies[j].pull_x += strength * dx;
            bodies[j].pull_y += strength * dy;
        }
        out[X * 200 + i] = pull;
    }
    for (int i = 0; i < 45; i++) out[X * 200 + 50 + i] = bodies[i].pull_x - bodies[i].pull_y;
    out[X * 200 + 100] = energy;
}

kernel void carries_and_leaves_several_values(global float *out, global const float *reals) {
    float best = -1000, sum = 0, last = 0, before_last = 0;
    int place = 0;
    for (int i = -7; i < 300; i++) {
        before_last = last;
        last = curve(reals[X + 7 + i]);
        if (last > best) best = last, place = i;
        sum = reals[i + 500] > 0 ? sum * 0.5f + last : sum - before_last;
    }
    ((global float4 *)out)[X] = (float4)(best, place, sum, last + before_last);
}

kernel void reads_the_previous_iteration(global float *out, global const float *reals) {
    local float values[130];
    values[0] = values[1] = reals[X];
    float sum = 0;
    for (int i = 0; i < 128; i++) sum += values[i + 2] = curve(values[i] + reals[i]);
    out[X] = sum;
}

kernel void stores_to_one_place(global float *out, global const float *reals) {
    float sum = 0;
    for (int i = 0; i < 64; i++) {
        float value = curve(reals[X + i]);
        if (reals[i] > 0) out[10 + X] = value;
        sum += value;
    }
    out[X] = sum;
}

kernel void branches_on_the_sum(global float *out, global const float *reals) {
    float sum = 0;
    for (int i = 0; i < 64; i++) {
        sum += curve(reals[X + i]) - 2.3f;
        if (sum > 0) out[10 + X * 64 + i] = i;
    }
    out[X] = sum;
}

/* A conversion to an integer keeps LLVM from vectorising these. */
//! global=1 n=0
//! global=1 n=1
//! global=3 local=1 n=16
//! global=3 local=1 n=203
kernel void of_any_length(global int *out, global const float *reals, global const uchar *in,
                          int n) {
    float sum = 0;
    int first = X * 1000 + in[X] - 300;
    for (int i = first; i < first + n + in[9] % 2; i++) {
        out[i + 300] = (int)(curve(reals[i + 300]) * 100);
        sum += curve(reals[i + 900]);
    }
    out[5000 + X] = sum * 64;
}

kernel void runs_once_before_its_test(global int *out, global const float *reals,
                                      global const uchar *in, int n) {
    size_t i = in[X] % 40, end = n + in[9] % 2;
    do out[X * 1000 + i] = (int)(curve(reals[i]) * 100);
    while (++i < end);
}
