/* Image formats: which are valid, which kernels can use, and how a colour is stored in each. */
#pragma once

#include "core/object.h"

enum { MAX_PIXEL_SIZE = 16, MAX_IMAGE_FORMATS = 320 };

/* 0 for a format that the specification does not allow. */
size_t image_format_pixel_size(cl_image_format format);

bool image_format_is_supported(cl_image_format format, cl_mem_object_type type, bool for_writing);

/* Returns how many there are. */
size_t image_format_list(cl_mem_object_type type, bool for_writing,
                         cl_image_format formats[MAX_IMAGE_FORMATS]);

/* Whether an image of one order may be viewed in the other. */
bool image_orders_are_compatible(cl_channel_order order, cl_channel_order other);

/* Converts a fill colour to a pixel of a supported format, as write_image would. */
void image_format_pack(cl_image_format format, const void *color, unsigned char *pixel);
