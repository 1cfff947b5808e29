/* The work-item functions that derive from those that each target supplies. */
#include "builtins/work_item.h"

BUILTIN size_t get_local_linear_id(void) { return __sorrel_local_linear_id(); }

BUILTIN size_t get_global_linear_id(void) {
    size_t id = 0;
    UNROLLED for (int axis = 2; axis >= 0; axis--) {
        id = id * get_global_size(axis) + (get_global_id(axis) - get_global_offset(axis));
    }
    return id;
}

HELPER uint sub_groups_in(uint work_items) {
    return (work_items + __sorrel_sub_group_size() - 1) / __sorrel_sub_group_size();
}

BUILTIN uint get_num_sub_groups(void) { return sub_groups_in(work_group_size()); }

BUILTIN uint get_enqueued_num_sub_groups(void) {
    return sub_groups_in(get_enqueued_local_size(0) * get_enqueued_local_size(1) *
                         get_enqueued_local_size(2));
}

BUILTIN uint get_max_sub_group_size(void) { return __sorrel_sub_group_size(); }

BUILTIN uint get_sub_group_id(void) {
    return __sorrel_local_linear_id() / __sorrel_sub_group_size();
}

BUILTIN uint get_sub_group_local_id(void) {
    return __sorrel_local_linear_id() % __sorrel_sub_group_size();
}

BUILTIN uint get_sub_group_size(void) {
    uint remaining = work_group_size() - get_sub_group_id() * __sorrel_sub_group_size();
    return __builtin_elementwise_min(remaining, __sorrel_sub_group_size());
}
