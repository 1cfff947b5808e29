/* The object that loader.c loads. The C library is too far away for a direct call. */
#include <math.h>

static const double table[] = {3, 1, 4, 1, 5};
static int calls;

__attribute__((visibility("default"))) double scale(int index);
double scale(int index) { return ldexp(table[index], ++calls) + 0.25; }
