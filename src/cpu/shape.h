/* How a range is cut into work-groups and tiles. */
#pragma once

#include "abi/code.h"
#include "core/device.h"

void shape_choose_group_size(const Device *device, Range *range, bool must_divide);

/* For code that crosses groups: whole packs, long in x, and about `wanted` tiles if the range has
 * that many packs. */
void shape_choose_tile_size(const CodeInfo *code, const uint64_t range[3], uint64_t wanted,
                            uint64_t tile[3]);

/* Whether tiles of this size leave none of the code's lanes idle that the range could fill. */
bool shape_holds_pack(const CodeInfo *code, const uint64_t range[3], const uint64_t tile[3]);
