/* Inline PTX that only has to assemble. Clang reads it from the disk, as it does any header. */
#include "assembly.h"
