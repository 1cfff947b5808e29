/* The work-item functions, and the primitives of a whole work-group. */
#include "builtins/ptx/grid.h"

#define DEFINE_REGISTER(name)                                                       \
    PURE_PRIMITIVE int name##_x(void) __asm("llvm.nvvm.read.ptx.sreg." #name ".x"); \
    PURE_PRIMITIVE int name##_y(void) __asm("llvm.nvvm.read.ptx.sreg." #name ".y"); \
    PURE_PRIMITIVE int name##_z(void) __asm("llvm.nvvm.read.ptx.sreg." #name ".z"); \
    HELPER int name(uint axis) {                                                    \
        return axis == 0 ? name##_x() : axis == 1 ? name##_y() : name##_z();        \
    }
DEFINE_REGISTER(tid)
DEFINE_REGISTER(ntid)
DEFINE_REGISTER(ctaid)

#define FIELD(name) __ptx_grid()->name[axis]

/* Ids are computed in 32 bits where they fit, which takes half the instructions and registers. */
HELPER size_t narrowed(size_t id) { return __ptx_is_small_launch() ? id & INT_MAX : id; }

HELPER size_t group_id(uint axis) { return narrowed(FIELD(first_group) + (uint)ctaid(axis)); }

HELPER size_t global_id(uint axis) {
    if (__ptx_is_small_launch()) {
        int id =
            (int)group_id(axis) * (int)FIELD(local_size) + tid(axis) + (int)FIELD(global_offset);
        return (uint)id;
    }
    return group_id(axis) * FIELD(local_size) + (uint)tid(axis) + FIELD(global_offset);
}

#define DEFINE_QUERY(name, answer, past_last_axis) \
    size_t __ptx_##name(uint axis) { return axis < 3 ? answer : past_last_axis; }
DEFINE_QUERY(get_global_id, global_id(axis), 0)
DEFINE_QUERY(get_local_id, (uint)tid(axis), 0)
DEFINE_QUERY(get_group_id, group_id(axis), 0)
DEFINE_QUERY(get_global_offset, narrowed(FIELD(global_offset)), 0)
DEFINE_QUERY(get_global_size, narrowed(FIELD(global_size)), 1)
DEFINE_QUERY(get_local_size, (uint)ntid(axis), 1)
DEFINE_QUERY(get_enqueued_local_size, narrowed(FIELD(local_size)), 1)
DEFINE_QUERY(get_num_groups, narrowed(FIELD(group_count)), 1)

uint __ptx_get_work_dim(void) { return __ptx_grid()->work_dim; }

uint __ptx_local_linear_id(void) { return (tid(2) * ntid(1) + tid(1)) * ntid(0) + tid(0); }

void block_barrier(uint number) __asm("llvm.nvvm.barrier.cta.sync.aligned.all");

void __ptx_barrier(void) { block_barrier(0); }

/* Private pointers and generic ones are the same thing in PTX. */
PURE_PRIMITIVE bool is_shared(const private void *pointer) __asm("llvm.nvvm.isspacep.shared");
PURE_PRIMITIVE bool is_on_stack(const private void *pointer) __asm("llvm.nvvm.isspacep.local");

uint __ptx_address_space(const generic void *pointer) {
    const private void *plain = (const private void *)pointer;
    return is_shared(plain) ? LOCAL_SPACE : is_on_stack(plain) ? PRIVATE_SPACE : GLOBAL_SPACE;
}
