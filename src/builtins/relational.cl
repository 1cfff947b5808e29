/* The relational functions. True is 1 for a scalar, and all ones for an element of a vector. */
#include "builtins/overloads.h"

#define DEFINE_TEST(type, name, condition, ...)         \
    BUILTIN int name(__VA_ARGS__) { return condition; } \
    ELEMENTWISE SIGNED(type) name##_element(__VA_ARGS__) { return (condition) ? -1 : 0; }

#define DEFINE_TESTS(type, smallest_normal)                                                     \
    DEFINE_TEST(type, isequal, x == y, type x, type y)                                          \
    DEFINE_TEST(type, isnotequal, x != y, type x, type y)                                       \
    DEFINE_TEST(type, isgreater, x > y, type x, type y)                                         \
    DEFINE_TEST(type, isgreaterequal, x >= y, type x, type y)                                   \
    DEFINE_TEST(type, isless, x < y, type x, type y)                                            \
    DEFINE_TEST(type, islessequal, x <= y, type x, type y)                                      \
    DEFINE_TEST(type, islessgreater, x < y || y < x, type x, type y)                            \
    DEFINE_TEST(type, isordered, x == x && y == y, type x, type y)                              \
    DEFINE_TEST(type, isunordered, x != x || y != y, type x, type y)                            \
    DEFINE_TEST(type, isnan, x != x, type x)                                                    \
    DEFINE_TEST(type, isinf, __builtin_elementwise_abs(x) == (type)INFINITY, type x)            \
    DEFINE_TEST(type, isfinite, __builtin_elementwise_abs(x) < (type)INFINITY, type x)          \
    DEFINE_TEST(type, isnormal, isfinite(x) && __builtin_elementwise_abs(x) >= smallest_normal, \
                type x)                                                                         \
    DEFINE_TEST(type, signbit, AS(SIGNED(type), x) < 0, type x)
DEFINE_TESTS(half, HALF_MIN)
DEFINE_TESTS(float, FLT_MIN)
DEFINE_TESTS(double, DBL_MIN)

#define DEFINE_SIGN_REDUCTION(width, type, name, operation)                    \
    BUILTIN int name(type##width x) {                                          \
        type signs = x[0];                                                     \
        UNROLLED for (int i = 1; i < width; i++) signs = signs operation x[i]; \
        return signs < 0;                                                      \
    }
#define DEFINE_ANY_AND_ALL(type)                    \
    BUILTIN int any(type x) { return x < 0; }       \
    BUILTIN int all(type x) { return x < 0; }       \
    EACH_WIDTH(DEFINE_SIGN_REDUCTION, type, any, |) \
    EACH_WIDTH(DEFINE_SIGN_REDUCTION, type, all, &)
EACH_SIGNED(DEFINE_ANY_AND_ALL)

#define DEFINE_SELECT(type, condition_type)                                     \
    BUILTIN type select(type a, type b, condition_type c) { return c ? b : a; } \
    ELEMENTWISE type select_element(type a, type b, condition_type c) {         \
        return (SIGNED(type))c < 0 ? b : a;                                     \
    }
#define DEFINE_SELECTS(type)                                                              \
    DEFINE_SELECT(type, SIGNED(type))                                                     \
    DEFINE_SELECT(type, UNSIGNED(type))                                                   \
    ELEMENTWISE type bitselect(type a, type b, type c) {                                  \
        SIGNED(type) mask = AS(SIGNED(type), c);                                          \
        SIGNED(type) bits = (AS(SIGNED(type), a) & ~mask) | (AS(SIGNED(type), b) & mask); \
        return AS(type, bits);                                                            \
    }
EACH_SCALAR(DEFINE_SELECTS)
