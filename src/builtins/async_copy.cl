/* Copies between global and local memory. The work-items share each copy out among themselves and
 * do it at once, so that waiting for it is just a barrier. */
#include "builtins/work_item.h"

/* `moved` is what an element occupies: a vector of three is copied as one of four. */
#define DEFINE_COPY(type, moved, to_space, from_space, to_stride, from_stride)                    \
    BUILTIN event_t async_work_group_strided_copy(to_space type *to, const from_space type *from, \
                                                  size_t count, size_t stride, event_t event) {   \
        for (size_t first = 0; first < count; first += work_group_size()) {                       \
            size_t i = first + __sorrel_local_linear_id();                                        \
            if (i < count)                                                                        \
                ((to_space moved *)to)[i * to_stride] =                                           \
                    ((const from_space moved *)from)[i * from_stride];                            \
        }                                                                                         \
        return event;                                                                             \
    }                                                                                             \
    BUILTIN event_t async_work_group_copy(to_space type *to, const from_space type *from,         \
                                          size_t count, event_t event) {                          \
        return async_work_group_strided_copy(to, from, count, 1, event);                          \
    }

/* A prefetch is only a hint, and the processor's own prefetcher needs none. */
#define DEFINE_COPIES(type, moved)                     \
    DEFINE_COPY(type, moved, local, global, 1, stride) \
    DEFINE_COPY(type, moved, global, local, stride, 1) \
    BUILTIN void prefetch(const global type *p, size_t count) {}

#define DEFINE_COPIES_OF_EACH_WIDTH(type) \
    DEFINE_COPIES(type, type)             \
    DEFINE_COPIES(type##2, type##2)       \
    DEFINE_COPIES(type##3, type##4)       \
    DEFINE_COPIES(type##4, type##4)       \
    DEFINE_COPIES(type##8, type##8)       \
    DEFINE_COPIES(type##16, type##16)
EACH_SCALAR(DEFINE_COPIES_OF_EACH_WIDTH)

BUILTIN void wait_group_events(int count, generic event_t *events) { __sorrel_barrier(); }
BUILTIN void wait_group_events(int count, private event_t *events) { __sorrel_barrier(); }
