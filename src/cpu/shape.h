/* How a range is cut into work-groups and tiles. */
#pragma once

#include "abi/code.h"
#include "core/device.h"

void shape_choose_group_size(const Device *device, Range *range, bool must_divide);

/* For code that crosses groups: whole packs, long in x, and about `wanted` tiles if the range has
 * that many packs. */
void shape_choose_tile_size(const CodeInfo *code, const uint64_t range[3], uint64_t wanted,
                            uint64_t tile[3]);

/* Whether such code can run tiles of this size, which were cut for other code. */
bool shape_is_whole_packs(const CodeInfo *code, const uint64_t range[3], const uint64_t tile[3]);
