/* Barriers and fences. */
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
