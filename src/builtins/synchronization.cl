/* Barriers, fences and the address-space functions. */
#include "builtins/scope.h"

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order,
                                    memory_scope scope) {
    use_scope(flags & ~CLK_LOCAL_MEM_FENCE ? scope : memory_scope_work_group);
    __atomic_thread_fence(order);
    use_scope(memory_scope_device);
}

/* These are specified for a work-group, but programs rely on them across the device. */
#define DEFINE_FENCE(name, order)                                  \
    BUILTIN void name(cl_mem_fence_flags flags) {                  \
        atomic_work_item_fence(flags, order, memory_scope_device); \
    }
DEFINE_FENCE(mem_fence, memory_order_acq_rel)
DEFINE_FENCE(read_mem_fence, memory_order_acquire)
DEFINE_FENCE(write_mem_fence, memory_order_release)

/* The primitives order memory only among the work-items that they hold up. */
#define DEFINE_BARRIER(name, primitive, own_scope)                                          \
    BUILTIN void name(cl_mem_fence_flags flags) { primitive(); }                            \
    BUILTIN void name(cl_mem_fence_flags flags, memory_scope scope) {                       \
        if (scope != own_scope) atomic_work_item_fence(flags, memory_order_release, scope); \
        primitive();                                                                        \
        if (scope != own_scope) atomic_work_item_fence(flags, memory_order_acquire, scope); \
    }
DEFINE_BARRIER(work_group_barrier, __sorrel_barrier, memory_scope_work_group)
DEFINE_BARRIER(sub_group_barrier, __sorrel_sub_group_barrier, memory_scope_sub_group)

BUILTIN void barrier(cl_mem_fence_flags flags) { __sorrel_barrier(); }

/* Clang turns to_global and its like into calls to these. */
#define DEFINE_NARROWING(space, number)                                      \
    space void *__to_##space(generic void *p) {                              \
        return __sorrel_address_space(p) == number ? (space void *)p : NULL; \
    }
DEFINE_NARROWING(private, PRIVATE_SPACE)
DEFINE_NARROWING(global, GLOBAL_SPACE)
DEFINE_NARROWING(local, LOCAL_SPACE)

BUILTIN cl_mem_fence_flags get_fence(const generic void *p) {
    return __sorrel_address_space(p) == LOCAL_SPACE ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

BUILTIN cl_mem_fence_flags get_fence(generic void *p) { return get_fence((const generic void *)p); }
