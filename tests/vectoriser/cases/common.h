/* What all cases share. */
#pragma once

/* With no contraction, the host and the device round alike. */
#pragma OPENCL FP_CONTRACT OFF

/* The size of each buffer. */
#define BYTES (1 << 18)
#define WORDS (BYTES / 4)

/* These count from 0 whatever the offset and the number of dimensions. */
#define ID ((int)get_global_linear_id())
#define LOCAL_ID ((int)get_local_linear_id())
#define GROUP_ID                                                                         \
    ((int)((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + \
           get_group_id(0)))
#define GROUP_SIZE ((int)(get_local_size(0) * get_local_size(1) * get_local_size(2)))

#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define WIDTH ((int)get_global_size(0))
#define HEIGHT ((int)get_global_size(1))

#define SYNC() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

/* Adds a value to a trace that depends on every value so far and on their order. */
static uint fold(uint trace, uint value) { return (trace ^ trace >> 15) * 0x9e3779b1u + value; }
