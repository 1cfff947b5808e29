/* The shuffles. The back end turns a constant index into a copy and any other into selects. */
#include "builtins/overloads.h"

#define DEFINE_SHUFFLE(type, from, to)                                                     \
    BUILTIN type##to shuffle(type##from x, JOIN(UNSIGNED(type), to) mask) {                \
        type##to result;                                                                   \
        UNROLLED for (int i = 0; i < to; i++) result[i] = x[mask[i] % from];               \
        return result;                                                                     \
    }                                                                                      \
    BUILTIN type##to shuffle2(type##from x, type##from y, JOIN(UNSIGNED(type), to) mask) { \
        return select(shuffle(x, mask), shuffle(y, mask),                                  \
                      (mask & (UNSIGNED(type))from) != (UNSIGNED(type))0);                 \
    }
#define DEFINE_SHUFFLES(type, from) \
    DEFINE_SHUFFLE(type, from, 2)   \
    DEFINE_SHUFFLE(type, from, 4)   \
    DEFINE_SHUFFLE(type, from, 8)   \
    DEFINE_SHUFFLE(type, from, 16)
EACH_SCALAR(DEFINE_SHUFFLES, 2)
EACH_SCALAR(DEFINE_SHUFFLES, 4)
EACH_SCALAR(DEFINE_SHUFFLES, 8)
EACH_SCALAR(DEFINE_SHUFFLES, 16)
