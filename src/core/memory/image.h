/* The geometry of images. They are stored by rows. */
#pragma once

#include "abi/image.h"
#include "core/memory/memory.h"

/* Turns a place's pitches into the steps along the second and third of an image's axes. */
Place image_steps(cl_mem_object_type type, Place place);
Place image_place(const Memory *image, const size_t origin[3]);
/* As queries report it: 0 for an image without slices or layers. */
size_t image_slice_pitch(const Memory *image);
ImageDescriptor image_descriptor(const Memory *image);

/* The dimensions of an image type without its layers, or 0 for any other type. */
unsigned image_type_dimensions(cl_mem_object_type type);
bool image_type_is_array(cl_mem_object_type type);
bool image_type_has_slices(cl_mem_object_type type);
