/* The kernels of this folder's tests. They are in a file so that they are compiled without
 * a GPU. */

kernel void add(global int *p, int n) { p[get_global_id(0)] += n; }

kernel void await_flag(volatile global int *flag, global int *seen) {
    for (int turn = 0; turn < 1 << 24 && !*seen; turn++) *seen = *flag;
}

kernel void mark_tall(global int *p) {
    p[get_global_linear_id()] += 1 + (get_group_id(1) == get_global_id(1) / 2);
}

/* With loads that the groups share, arrays that they do and do not share, and an atomic. */
kernel void sum_tiles(global const int *in, global int *out, global int *count, local int *own) {
    local int common[256];
    int x = get_global_id(0), y = get_global_id(1), total = 0;
    int id = get_local_linear_id();
    for (int turn = 0; turn < 40; turn++) {
        common[id] = in[x] + turn, own[id] = y;
        barrier(CLK_LOCAL_MEM_FENCE);
        total += common[id ^ 1] * own[id ^ 16];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[y * 1024 + x] = total - (40 * (x ^ 1) + 780) * (y ^ 1) + 9;
    atomic_inc(count);
}

/* The next three add 1 to each element, if all is well. */

#define HAS_IDS(axis)                                 \
    (get_global_id(axis) - get_global_offset(axis) == \
     get_group_id(axis) * get_local_size(axis) + get_local_id(axis))

kernel void mark_by_rows(global int *p, local int *unused) {
    p[get_global_linear_id()] += HAS_IDS(0) && HAS_IDS(1) && HAS_IDS(2);
}

kernel void mark_by_columns(global int *p, local int *unused) {
    p[(get_global_id(2) * get_global_size(0) + get_global_id(0)) * get_global_size(1) +
      get_global_id(1)]++;
}

/* Neighbouring groups pass values round for different numbers of turns. */
kernel void mark_after_passing(global int *p, local int *tags) {
    local int values[128];
    int size = get_local_size(0) * get_local_size(1) * get_local_size(2),
        id = get_local_linear_id();
    int tag = get_group_id(0) + 1000 * get_group_id(1), turns = 1 + tag % 5, value = tag + id;
    tags[id] = tag;
    for (int turn = 0; turn < turns; turn++) {
        values[id] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = values[(id + 1) % size];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    p[get_global_linear_id()] += value == tags[size - 1 - id] + (id + turns) % size;
}

/* The first work-item of each group hands a value to the others. */
kernel void pass_message(global int *p, global int *messages, global atomic_int *flags) {
    size_t group = get_group_id(0);
    if (get_local_id(0) == 0) {
        messages[group] = 7;
        atomic_store_explicit(&flags[group], 1, memory_order_release, memory_scope_work_group);
    }
    while (!atomic_load_explicit(&flags[group], memory_order_acquire, memory_scope_work_group))
        continue;
    p[get_global_id(0)] = messages[group];
    atomic_store(&flags[group], 2);
}

#define NEAR(f) (fabs(native_##f(x) - f(x)) <= 2e-6f * fmax(1, fabs(f(x))))

kernel void count_near(global int *p) {
    float x = (get_global_id(0) + 1) * 0x1p-14f;
    p[get_global_id(0)] = NEAR(sin) + NEAR(cos) + NEAR(exp) + NEAR(log) + NEAR(sqrt);
}

float approximate(float x) { return 3 / x + sqrt(x) + rsqrt(x) + exp2(1 / x); }

kernel void count_same(global int *p) {
    int count = 0;
#pragma unroll
    for (int i = 1; i <= 64; i++) count += approximate(i) == approximate(i + *p);
    *p = count;
}

kernel void double_warp_size(global int *p) {
    int size;
    float two;
    asm("mov.u32 %0, WARP_SZ;" : "=r"(size));
    asm volatile("add.f32 %0, %1, %1;" : "=f"(two) : "f"(1.0f));
    *p = size * (int)two;
}

kernel void add_least_float(global atomic_float *p) {
    atomic_fetch_add(p, 0x1p-149f);
    atomic_fetch_add(p, 0.0f);
    atomic_fetch_add(p + 1, (float)(get_global_id(0) % 2));
}

/* It takes long to assemble. */
kernel void chain_functions(global double *p) {
    double x = pow(*p, sin(*p)) + tan(*p);
    *p = tgamma(x) + atan2(erf(x), lgamma(x));
}
