/* The built-in functions that cases may use, as the host runs them. They share nothing with
 * Sorrel's own. Only one work-item runs at a time, so atomic operations are plain ones. */
#include <opencl-c-base.h>

#define REFERENCE
#define OVERLOADED static __attribute__((overloadable))
/* LLVM has no calling convention for kernels on AArch64, so none may be left standing. */
#define kernel __kernel inline __attribute__((always_inline))

/* These are in reference.c. */
uint get_work_dim(void);
size_t get_global_size(uint), get_global_offset(uint), get_enqueued_local_size(uint);
size_t get_local_size(uint), get_num_groups(uint), get_group_id(uint), get_local_id(uint);
void yield_at_barrier(void);

static size_t position(uint axis) {
    return get_group_id(axis) * get_enqueued_local_size(axis) + get_local_id(axis);
}
static size_t get_global_id(uint axis) { return get_global_offset(axis) + position(axis); }
static size_t get_global_linear_id(void) {
    return (position(2) * get_global_size(1) + position(1)) * get_global_size(0) + position(0);
}
static size_t get_local_linear_id(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
           get_local_id(0);
}
#define barrier(flags) yield_at_barrier()

/* The sum over the work-items whose linear local id lies in [first, end). */
static uint sum_over_group(uint value, size_t first, size_t end) {
    static global uint values[4096];
    values[get_local_linear_id()] = value;
    yield_at_barrier();
    uint sum = 0;
    for (size_t i = first; i < end; i++) sum += values[i];
    yield_at_barrier();
    return sum;
}
#define work_group_reduce_add(x) \
    sum_over_group(x, 0, get_local_size(0) * get_local_size(1) * get_local_size(2))
#define work_group_scan_exclusive_add(x) sum_over_group(x, 0, get_local_linear_id())
#define work_group_broadcast(x, id) sum_over_group(x, id, (id) + 1)

#define atomic_add(p, x) __sync_fetch_and_add(p, x)
#define atomic_sub(p, x) __sync_fetch_and_sub(p, x)
#define atomic_and(p, x) __sync_fetch_and_and(p, x)
#define atomic_or(p, x) __sync_fetch_and_or(p, x)
#define atomic_xor(p, x) __sync_fetch_and_xor(p, x)
#define atomic_min(p, x) __atomic_fetch_min(p, x, __ATOMIC_RELAXED)
#define atomic_max(p, x) __atomic_fetch_max(p, x, __ATOMIC_RELAXED)
#define atomic_xchg(p, x) __sync_swap(p, x)
#define atomic_cmpxchg(p, expected, x) __sync_val_compare_and_swap(p, expected, x)
#define atomic_inc(p) atomic_add(p, 1)
#define atomic_dec(p) atomic_sub(p, 1)
#define atom_add atomic_add

#define min __builtin_elementwise_min
#define max __builtin_elementwise_max
#define clamp(x, low, high) min(max(x, low), high)
#define add_sat __builtin_elementwise_add_sat
#define sub_sat __builtin_elementwise_sub_sat
#define popcount __builtin_elementwise_popcount
#define fabs __builtin_elementwise_abs
#define floor __builtin_elementwise_floor
#define fma __builtin_elementwise_fma
#define fmin min
#define fmax max
#define any(x) (__builtin_reduce_or(x) < 0)
#define all(x) (__builtin_reduce_and(x) < 0)
#define select(a, b, condition) ((condition) ? (b) : (a))
#define mad24(a, b, c) ((a) * (b) + (c))
static uint rotate(uint x, uint count) { return __builtin_rotateleft32(x, count); }
static uint clz(uint x) { return __builtin_clzg(x, 32); }
static uint mul_hi(uint a, uint b) { return (ulong)a * b >> 32; }

#define VECTOR_ACCESS(type, n)                                    \
    OVERLOADED type##n vload##n(size_t index, const type *p) {    \
        type##n x;                                                \
        for (int i = 0; i < n; i++) x[i] = p[index * n + i];      \
        return x;                                                 \
    }                                                             \
    OVERLOADED void vstore##n(type##n x, size_t index, type *p) { \
        for (int i = 0; i < n; i++) p[index * n + i] = x[i];      \
    }
VECTOR_ACCESS(uchar, 3)
VECTOR_ACCESS(uchar, 16)
VECTOR_ACCESS(uint, 3)
VECTOR_ACCESS(uint, 4)
VECTOR_ACCESS(float, 2)
VECTOR_ACCESS(float, 8)

#define convert_uchar4(x) __builtin_convertvector(x, uchar4)
#define convert_short4(x) __builtin_convertvector(x, short4)
#define convert_int4(x) __builtin_convertvector(x, int4)
#define convert_uint4(x) __builtin_convertvector(x, uint4)
#define convert_ulong4(x) __builtin_convertvector(x, ulong4)
#define convert_float4(x) __builtin_convertvector(x, float4)
#define convert_double4(x) __builtin_convertvector(x, double4)
