/* The atomic functions of OpenCL C 1.x and of C11. Each is one atomic instruction of LLVM.
 * Atomic accesses need not also be volatile, which would only hinder the back end. */
#include "builtins/scope.h"

#define DEFINE_OLD_UPDATE(space, type, name, builtin)                 \
    BUILTIN type name(volatile space type *p, type value) {           \
        return builtin((space type *)p, value, memory_order_relaxed); \
    }

#define DEFINE_OLD(space, type, prefix)                                                    \
    DEFINE_OLD_UPDATE(space, type, prefix##_add, __atomic_fetch_add)                       \
    DEFINE_OLD_UPDATE(space, type, prefix##_sub, __atomic_fetch_sub)                       \
    DEFINE_OLD_UPDATE(space, type, prefix##_min, __atomic_fetch_min)                       \
    DEFINE_OLD_UPDATE(space, type, prefix##_max, __atomic_fetch_max)                       \
    DEFINE_OLD_UPDATE(space, type, prefix##_and, __atomic_fetch_and)                       \
    DEFINE_OLD_UPDATE(space, type, prefix##_or, __atomic_fetch_or)                         \
    DEFINE_OLD_UPDATE(space, type, prefix##_xor, __atomic_fetch_xor)                       \
    DEFINE_OLD_UPDATE(space, type, prefix##_xchg, __atomic_exchange_n)                     \
    BUILTIN type prefix##_inc(volatile space type *p) { return prefix##_add(p, (type)1); } \
    BUILTIN type prefix##_dec(volatile space type *p) { return prefix##_sub(p, (type)1); } \
    BUILTIN type prefix##_cmpxchg(volatile space type *p, type expected, type value) {     \
        __atomic_compare_exchange_n((space type *)p, &expected, value, false,              \
                                    memory_order_relaxed, memory_order_relaxed);           \
        return expected;                                                                   \
    }

#define DEFINE_ALL_OLD(space)                                                 \
    DEFINE_OLD(space, int, atomic)                                            \
    DEFINE_OLD(space, uint, atomic)                                           \
    DEFINE_OLD(space, int, atom)                                              \
    DEFINE_OLD(space, uint, atom)                                             \
    DEFINE_OLD(space, long, atom)                                             \
    DEFINE_OLD(space, ulong, atom)                                            \
    BUILTIN float atomic_xchg(volatile space float *p, float value) {         \
        return as_float(atomic_xchg((volatile space int *)p, as_int(value))); \
    }
DEFINE_ALL_OLD(global)
DEFINE_ALL_OLD(local)

/* The three forms of a C11 function, whose body `action` finds its order in `order`. */
#define DEFINE_FORMS(result, name, action, ...)                                                \
    BUILTIN result name(__VA_ARGS__) {                                                         \
        const memory_order order = memory_order_seq_cst;                                       \
        return (result)action;                                                                 \
    }                                                                                          \
    BUILTIN result name##_explicit(__VA_ARGS__, memory_order order) { return (result)action; } \
    BUILTIN result name##_explicit(__VA_ARGS__, memory_order order, memory_scope scope) {      \
        RETURN_IN_SCOPE(result, scope, action);                                                \
    }

#define OBJECT(space, type) ((space atomic_##type *)object)

#define DEFINE_UPDATE(space, type, operand, operation)                        \
    DEFINE_FORMS(type, atomic_##operation,                                    \
                 __c11_atomic_##operation(OBJECT(space, type), value, order), \
                 volatile space atomic_##type *object, operand value)

/* Any order but relaxed is served by the strongest, and a weak exchange by a strong one. */
#define DEFINE_COMPARE_EXCHANGE(expected_space, space, type, name)                                 \
    BUILTIN bool name##_explicit(volatile space atomic_##type *object,                             \
                                 expected_space type *expected, type desired,                      \
                                 memory_order success, memory_order failure) {                     \
        type seen = *expected;                                                                     \
        bool done = success == memory_order_relaxed && failure == memory_order_relaxed             \
                        ? COMPARE_EXCHANGE(OBJECT(space, type), memory_order_relaxed)              \
                        : COMPARE_EXCHANGE(OBJECT(space, type), memory_order_seq_cst);             \
        if (!done) *expected = seen;                                                               \
        return done;                                                                               \
    }                                                                                              \
    BUILTIN bool name##_explicit(volatile space atomic_##type *object,                             \
                                 expected_space type *expected, type desired,                      \
                                 memory_order success, memory_order failure, memory_scope scope) { \
        RETURN_IN_SCOPE(bool, scope,                                                               \
                        name##_explicit(object, expected, desired, success, failure));             \
    }                                                                                              \
    BUILTIN bool name(volatile space atomic_##type *object, expected_space type *expected,         \
                      type desired) {                                                              \
        return name##_explicit(object, expected, desired, memory_order_seq_cst,                    \
                               memory_order_seq_cst);                                              \
    }
#define COMPARE_EXCHANGE(object, order) \
    __c11_atomic_compare_exchange_strong(object, &seen, desired, order, order)

#define DEFINE_COMPARE_EXCHANGES(type, space, expected_space)                            \
    DEFINE_COMPARE_EXCHANGE(expected_space, space, type, atomic_compare_exchange_strong) \
    DEFINE_COMPARE_EXCHANGE(expected_space, space, type, atomic_compare_exchange_weak)

#define DEFINE_COMMON(space, type)                                                               \
    BUILTIN void atomic_init(volatile space atomic_##type *object, type value) {                 \
        *(space type *)object = value;                                                           \
    }                                                                                            \
    DEFINE_FORMS(type, atomic_load, __c11_atomic_load(OBJECT(space, type), order),               \
                 volatile space atomic_##type *object)                                           \
    DEFINE_FORMS(void, atomic_store, (__c11_atomic_store(OBJECT(space, type), value, order), 0), \
                 volatile space atomic_##type *object, type value)                               \
    DEFINE_UPDATE(space, type, type, exchange)                                                   \
    DEFINE_UPDATE(space, type, type, fetch_add)                                                  \
    DEFINE_UPDATE(space, type, type, fetch_sub)                                                  \
    DEFINE_UPDATE(space, type, type, fetch_min)                                                  \
    DEFINE_UPDATE(space, type, type, fetch_max)

#define DEFINE_BITWISE(space, type)             \
    DEFINE_UPDATE(space, type, type, fetch_and) \
    DEFINE_UPDATE(space, type, type, fetch_or)  \
    DEFINE_UPDATE(space, type, type, fetch_xor)

#define DEFINE_TYPE(type)                            \
    EACH_SHARED_SPACE(DEFINE_COMMON, type)           \
    DEFINE_COMPARE_EXCHANGES(type, generic, generic) \
    DEFINE_COMPARE_EXCHANGES(type, global, global)   \
    DEFINE_COMPARE_EXCHANGES(type, global, local)    \
    DEFINE_COMPARE_EXCHANGES(type, global, private)  \
    DEFINE_COMPARE_EXCHANGES(type, local, global)    \
    DEFINE_COMPARE_EXCHANGES(type, local, local)     \
    DEFINE_COMPARE_EXCHANGES(type, local, private)
#define DEFINE_INTEGER_TYPE(type) DEFINE_TYPE(type) EACH_SHARED_SPACE(DEFINE_BITWISE, type)
DEFINE_INTEGER_TYPE(int)
DEFINE_INTEGER_TYPE(uint)
DEFINE_INTEGER_TYPE(long)
DEFINE_INTEGER_TYPE(ulong)
DEFINE_TYPE(float)
DEFINE_TYPE(double)

/* An atomic_uintptr_t also moves by a ptrdiff_t. */
EACH_SHARED_SPACE(DEFINE_UPDATE, ulong, long, fetch_add)
EACH_SHARED_SPACE(DEFINE_UPDATE, ulong, long, fetch_sub)

#define DEFINE_FLAG(space)                                                                        \
    DEFINE_FORMS(bool, atomic_flag_test_and_set,                                                  \
                 __c11_atomic_exchange(OBJECT(space, flag), 1, order),                            \
                 volatile space atomic_flag *object)                                              \
    DEFINE_FORMS(void, atomic_flag_clear, (__c11_atomic_store(OBJECT(space, flag), 0, order), 0), \
                 volatile space atomic_flag *object)
EACH_SHARED_SPACE(DEFINE_FLAG)
