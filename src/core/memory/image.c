#include "core/memory/image.h"

unsigned image_type_dimensions(cl_mem_object_type type) {
    switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
    case CL_MEM_OBJECT_IMAGE1D_ARRAY: return 1;
    case CL_MEM_OBJECT_IMAGE2D:
    case CL_MEM_OBJECT_IMAGE2D_ARRAY: return 2;
    case CL_MEM_OBJECT_IMAGE3D: return 3;
    default: return 0;
    }
}

bool image_type_is_array(cl_mem_object_type type) {
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

bool image_type_has_slices(cl_mem_object_type type) {
    return image_type_is_array(type) || type == CL_MEM_OBJECT_IMAGE3D;
}

Place image_steps(cl_mem_object_type type, Place place) {
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) place.row_pitch = place.slice_pitch;
    return place;
}

Place image_place(const Memory *image, const size_t origin[3]) {
    const ImageLayout *layout = &image->image;
    Place place =
        image_steps(image->type, (Place){image->data, layout->row_pitch, layout->slice_pitch});
    place.address += origin[0] * layout->pixel_size + origin[1] * place.row_pitch +
                     origin[2] * place.slice_pitch;
    return place;
}

size_t image_slice_pitch(const Memory *image) {
    return image_type_has_slices(image->type) ? image->image.slice_pitch : 0;
}

ImageDescriptor image_descriptor(const Memory *image) {
    const ImageLayout *layout = &image->image;
    unsigned dimensions = image_type_dimensions(image->type);
    return (ImageDescriptor){
        .data = image->data,
        .row_pitch = layout->row_pitch,
        .slice_pitch = layout->slice_pitch,
        .width = (int)layout->extent[0],
        .height = dimensions >= 2 ? (int)layout->extent[1] : 1,
        .depth = dimensions == 3 ? (int)layout->extent[2] : 1,
        .layers = image_type_is_array(image->type) ? (int)layout->extent[dimensions] : 1,
        .channel_order = (int)layout->format.image_channel_order,
        .channel_type = (int)layout->format.image_channel_data_type,
    };
}
