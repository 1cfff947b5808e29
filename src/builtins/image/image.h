/* Images of every type are read and written as 3D images. The first `axes` axes are those that a
 * sampler applies to; where there are fewer than three, z is the layer of an array, or zero. The
 * format and the sampler are the same for all work-items, so branching on them is cheap, and the
 * branches vanish once either is a constant. */
#pragma once

#include "builtins/overloads.h"

typedef constant ImageDescriptor *Image;

/* Outside the image, reads give the border colour and writes do nothing. */
BUILTIN float4 __image_read_float(Image image, uint sampler, int3 at, int axes);
BUILTIN float4 __image_read_float(Image image, uint sampler, float3 at, int axes);
BUILTIN uint4 __image_read_integer(Image image, uint sampler, int3 at, int axes);
BUILTIN uint4 __image_read_integer(Image image, uint sampler, float3 at, int axes);
BUILTIN void __image_write(Image image, int3 at, float4 colour);
BUILTIN void __image_write(Image image, int3 at, int4 colour);
BUILTIN void __image_write(Image image, int3 at, uint4 colour);
