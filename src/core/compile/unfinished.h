/* A program that ends sooner than its tuned code is compiled would never get that code. So the
 * first exit that cuts a compile short leaves an empty cache entry, and the second waits for the
 * compile. */
#pragma once

#include "abi/bytes.h"

typedef struct Unfinished Unfinished;

/* Around a compile. NULL if too many are under way, which the second function accepts. */
Unfinished *unfinished_begin(Digest key);
void unfinished_end(Unfinished *compile);
