/* The shuffles. Each bit of the mask halves the candidates for every element. That needs no index
 * that varies, so the vectors can stay whole, and with a constant mask it folds to a copy. */
#include "builtins/overloads.h"

#define HAS_BIT(type, mask, bit) ((mask & (UNSIGNED(type))bit) != (UNSIGNED(type))0)

#define DEFINE_SHUFFLE(type, from, to)                                                          \
    BUILTIN type##to shuffle(type##from x, JOIN(UNSIGNED(type), to) mask) {                     \
        type##to candidates[from];                                                              \
        UNROLLED for (int i = 0; i < from; i++) candidates[i] = x[i];                           \
        UNROLLED for (int bit = 1; bit < from; bit *= 2) {                                      \
            UNROLLED for (int i = 0; i < from; i += 2 * bit) {                                  \
                candidates[i] = HAS_BIT(type, mask, bit) ? candidates[i + bit] : candidates[i]; \
            }                                                                                   \
        }                                                                                       \
        return candidates[0];                                                                   \
    }                                                                                           \
    BUILTIN type##to shuffle2(type##from x, type##from y, JOIN(UNSIGNED(type), to) mask) {      \
        return HAS_BIT(type, mask, from) ? shuffle(y, mask) : shuffle(x, mask);                 \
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
