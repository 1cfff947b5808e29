/* Mends what programs hold and Clang would refuse. A zero byte may stand anywhere in a text. */
#pragma once

#include "abi/bytes.h"

#include <glib.h>

/* Editors on Windows save UTF-16 and byte-order marks, and applications join such files into one
 * source. Clang takes only UTF-8, with a mark only at the very start. */
GString *mend_encoding(Bytes text);

/* For spir64, Clang takes an output constraint only if it allows "r". PTX's own letter stays first,
 * so the code generator still goes by that. Takes over `text`. */
GString *mend_ptx_outputs(GString *text);
