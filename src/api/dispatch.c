/* The table through which the ICD loader calls us, and the look-up of extension functions. */
#include "abi/cl31.h"
#include "core/object.h"

struct DispatchTable {
    cl_icd_dispatch up_to_3_0;
};

const DispatchTable dispatch_table = {0};
