/* Loads and stores of vectors that are aligned only as their elements are, and of halves. */
#include "builtins/overloads.h"

/* A vector of three occupies four elements, so it is moved as a pair and a single. */
#define DEFINE_LOADS(space, type)                                       \
    DEFINE_LOAD(2, space, type)                                         \
    DEFINE_LOAD(4, space, type)                                         \
    DEFINE_LOAD(8, space, type)                                         \
    DEFINE_LOAD(16, space, type)                                        \
    BUILTIN type##3 vload3(size_t offset, const space type *p) {        \
        return (type##3)(vload2(0, p + 3 * offset), p[3 * offset + 2]); \
    }
#define DEFINE_LOAD(width, space, type)                                       \
    BUILTIN type##width vload##width(size_t offset, const space type *p) {    \
        typedef type##width Unaligned __attribute__((aligned(sizeof(type)))); \
        return ((const space Unaligned *)p)[offset];                          \
    }

#define DEFINE_STORES(space, type)                                     \
    DEFINE_STORE(2, space, type)                                       \
    DEFINE_STORE(4, space, type)                                       \
    DEFINE_STORE(8, space, type)                                       \
    DEFINE_STORE(16, space, type)                                      \
    BUILTIN void vstore3(type##3 data, size_t offset, space type *p) { \
        vstore2(data.xy, 0, p + 3 * offset);                           \
        p[3 * offset + 2] = data.z;                                    \
    }
#define DEFINE_STORE(width, space, type)                                         \
    BUILTIN void vstore##width(type##width data, size_t offset, space type *p) { \
        typedef type##width Unaligned __attribute__((aligned(sizeof(type))));    \
        ((space Unaligned *)p)[offset] = data;                                   \
    }

#define DEFINE_LOADS_AND_STORES(type) \
    EACH_SPACE(DEFINE_LOADS, type) EACH_WRITABLE_SPACE(DEFINE_STORES, type)
EACH_SCALAR(DEFINE_LOADS_AND_STORES)

#define DEFINE_HALF_LOAD(width, space)                                            \
    BUILTIN float##width vload_half##width(size_t offset, const space half *p) {  \
        return __builtin_convertvector(vload##width(offset, p), float##width);    \
    }                                                                             \
    BUILTIN float##width vloada_half##width(size_t offset, const space half *p) { \
        return vload_half##width(0, p + vec_step(half##width) * offset);          \
    }
#define DEFINE_HALF_LOADS(space)                                                       \
    BUILTIN float vload_half(size_t offset, const space half *p) { return p[offset]; } \
    EACH_WIDTH(DEFINE_HALF_LOAD, space)
EACH_SPACE(DEFINE_HALF_LOADS)

#define DEFINE_HALF_STORE(width, space, type, rounding)                                          \
    BUILTIN void vstore_half##width##rounding(type##width data, size_t offset, space half *p) {  \
        vstore##width(convert_half##width##rounding(data), offset, p);                           \
    }                                                                                            \
    BUILTIN void vstorea_half##width##rounding(type##width data, size_t offset, space half *p) { \
        vstore_half##width##rounding(data, 0, p + vec_step(half##width) * offset);               \
    }
#define DEFINE_HALF_STORES(space, type, rounding)                                 \
    BUILTIN void vstore_half##rounding(type data, size_t offset, space half *p) { \
        p[offset] = convert_half##rounding(data);                                 \
    }                                                                             \
    EACH_WIDTH(DEFINE_HALF_STORE, space, type, rounding)
#define DEFINE_ROUNDED_STORES(rounding)                      \
    EACH_WRITABLE_SPACE(DEFINE_HALF_STORES, float, rounding) \
    EACH_WRITABLE_SPACE(DEFINE_HALF_STORES, double, rounding)
DEFINE_ROUNDED_STORES()
DEFINE_ROUNDED_STORES(_rte)
DEFINE_ROUNDED_STORES(_rtz)
DEFINE_ROUNDED_STORES(_rtp)
DEFINE_ROUNDED_STORES(_rtn)
