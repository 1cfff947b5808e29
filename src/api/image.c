/* Creating images and asking about them. */
#include "api/image_limits.h"
#include "api/info.h"
#include "api/memory.h"
#include "api/properties.h"
#include "api/transfer.h"
#include "core/memory/image_format.h"
#include "core/numbers.h"

#include <string.h>

typedef struct ImageRequest {
    const cl_mem_properties *properties;
    cl_mem_flags flags;
    const cl_image_format *format;
    const cl_image_desc *desc;
    void *host_pointer;
} ImageRequest;

static cl_int read_extent(const cl_image_desc *desc, size_t extent[3]) {
    unsigned dimensions = image_type_dimensions(desc->image_type);
    size_t limit = dimensions == 3                                    ? MAX_IMAGE_3D_SIZE
                   : desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? MAX_IMAGE_BUFFER_PIXELS
                                                                      : MAX_IMAGE_2D_SIZE;
    const size_t sizes[] = {desc->image_width, desc->image_height, desc->image_depth};
    for (unsigned axis = 0; axis < 3; axis++) {
        bool is_layers = axis == dimensions && image_type_is_array(desc->image_type);
        size_t largest = is_layers ? MAX_IMAGE_LAYERS : limit;
        extent[axis] = is_layers ? desc->image_array_size : axis < dimensions ? sizes[axis] : 1;
        REQUIRE(extent[axis] && extent[axis] <= largest, CL_INVALID_IMAGE_SIZE,
                "along axis %u the image has from 1 to %zu pixels, not %zu", axis, largest,
                extent[axis]);
    }
    return CL_SUCCESS;
}

/* The layout as the application gives it, with the pitches of its own memory. */
static cl_int read_layout(const ImageRequest *request, ImageLayout *layout) {
    const cl_image_desc *desc = request->desc;
    REQUIRE(request->format && (layout->pixel_size = image_format_pixel_size(*request->format)),
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the image format is missing or not valid");
    layout->format = *request->format;
    REQUIRE(desc && image_type_dimensions(desc->image_type), CL_INVALID_IMAGE_DESCRIPTOR,
            "the image descriptor is missing or names no type of image");
    REQUIRE(!desc->num_mip_levels && !desc->num_samples, CL_INVALID_IMAGE_DESCRIPTOR,
            "mipmaps and multisampling are not supported");
    TRY(read_extent(desc, layout->extent));

    size_t slice_pitch = image_type_has_slices(desc->image_type) ? desc->image_slice_pitch : 0;
    REQUIRE(request->host_pointer || desc->mem_object || !(desc->image_row_pitch || slice_pitch),
            CL_INVALID_IMAGE_DESCRIPTOR, "pitches are given, but no memory that has them");
    Place place;
    TRY(read_image_pitches(&place, desc->image_type, desc->image_row_pitch, slice_pitch,
                           (size_t[]){layout->extent[0] * layout->pixel_size, layout->extent[1], 1},
                           CL_INVALID_IMAGE_DESCRIPTOR));
    REQUIRE(place.row_pitch % layout->pixel_size == 0 &&
                place.slice_pitch % layout->pixel_size == 0,
            CL_INVALID_IMAGE_DESCRIPTOR, "a pitch is no multiple of the pixel's size");
    layout->row_pitch = place.row_pitch;
    layout->slice_pitch = place.slice_pitch;
    return CL_SUCCESS;
}

static uint64_t layout_size(cl_mem_object_type type, const ImageLayout *layout) {
    return saturating_multiply(layout->slice_pitch,
                               layout->extent[type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2]);
}

static cl_int check_supported(const cl_image_format *format, cl_mem_object_type type,
                              cl_mem_flags flags) {
    REQUIRE(image_format_is_supported(*format, type, !(flags & CL_MEM_READ_ONLY)),
            CL_IMAGE_FORMAT_NOT_SUPPORTED,
            "channel order 0x%x with type 0x%x is not supported for this type of image and access",
            format->image_channel_order, format->image_channel_data_type);
    return CL_SUCCESS;
}

/* A 2D image may be seen again with its sRGB encoding turned on or off. */
static cl_int adopt_layout(const Memory *parent, const cl_image_desc *desc, ImageLayout *layout) {
    const ImageLayout *own = &parent->image;
    REQUIRE(parent->type == CL_MEM_OBJECT_IMAGE2D && desc->image_type == parent->type &&
                memcmp(own->extent, layout->extent, sizeof own->extent) == 0 &&
                (!desc->image_row_pitch || desc->image_row_pitch == own->row_pitch),
            CL_INVALID_IMAGE_DESCRIPTOR, "an image on an image is 2D and has the same size");
    REQUIRE(own->format.image_channel_data_type == layout->format.image_channel_data_type &&
                image_orders_are_compatible(own->format.image_channel_order,
                                            layout->format.image_channel_order),
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format does not match the parent image's");
    layout->row_pitch = own->row_pitch;
    layout->slice_pitch = own->slice_pitch;
    return CL_SUCCESS;
}

static cl_int create_view(const Context *context, const ImageRequest *request, ImageLayout *layout,
                          Memory **result) {
    cl_mem_object_type type = request->desc->image_type;
    Memory *parent = request->desc->mem_object;
    REQUIRE(type == CL_MEM_OBJECT_IMAGE1D_BUFFER || type == CL_MEM_OBJECT_IMAGE2D,
            CL_INVALID_IMAGE_DESCRIPTOR, "this type of image cannot be made on a memory object");
    REQUIRE(object_is(parent, OBJECT_MEMORY) && parent->object.context == context,
            CL_INVALID_IMAGE_DESCRIPTOR, "the descriptor names no memory object of the context");
    if (memory_is_image(parent)) TRY(adopt_layout(parent, request->desc, layout));
    uint64_t size = layout_size(type, layout);
    REQUIRE(size <= parent->size, CL_INVALID_IMAGE_DESCRIPTOR,
            "the image needs %lu bytes, and its buffer has %zu", size, parent->size);
    cl_mem_flags flags = request->flags;
    TRY(inherit_memory_flags(parent, &flags));
    TRY(check_supported(request->format, type, flags));
    REQUIRE_ALLOCATED(*result = memory_create_view(parent, type, flags, 0, size));
    (*result)->image = *layout;
    return CL_SUCCESS;
}

static cl_int create_own(Context *context, const ImageRequest *request, ImageLayout layout,
                         Memory **result) {
    cl_mem_object_type type = request->desc->image_type;
    TRY(check_supported(request->format, type, request->flags));
    Place host =
        image_steps(type, (Place){request->host_pointer, layout.row_pitch, layout.slice_pitch});
    if (!(request->flags & CL_MEM_USE_HOST_PTR)) {
        layout.row_pitch = layout.extent[0] * layout.pixel_size;
        layout.slice_pitch =
            layout.row_pitch * (image_type_dimensions(type) > 1 ? layout.extent[1] : 1);
    }
    uint64_t size = layout_size(type, &layout);
    Memory *image = *result =
        size > largest_allocation(context)
            ? NULL
            : memory_create(context, type, request->flags, size, request->host_pointer);
    REQUIRE(image, CL_MEM_OBJECT_ALLOCATION_FAILURE, "there is no memory for %lu bytes", size);
    image->image = layout;
    if (!(request->flags & CL_MEM_COPY_HOST_PTR)) return CL_SUCCESS;
    cl_int status = memory_initialize(
        image, reversed(image_transfer(image, (size_t[3]){0}, layout.extent, host)));
    if (status != CL_SUCCESS) object_drop_handle(image);
    return status;
}

static cl_int create_checked(Context *context, const ImageRequest *request, Memory **result) {
    ImageLayout layout;
    TRY(check_handle(context, OBJECT_CONTEXT));
    TRY(properties_read(request->properties, NULL, 0, CL_INVALID_PROPERTY));
    TRY(check_memory_flags(request->flags, 0));
    TRY(read_layout(request, &layout));
    bool is_view =
        request->desc->mem_object || request->desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    TRY(check_host_pointer(is_view && !request->host_pointer ? 0 : request->flags,
                           request->host_pointer));
    TRY(is_view ? create_view(context, request, &layout, result)
                : create_own(context, request, layout, result));
    (*result)->property_count = properties_keep((*result)->properties, request->properties);
    return CL_SUCCESS;
}

static Memory *create(const char *entry_point, Context *context, ImageRequest request,
                      cl_int *errcode_ret) {
    ERROR_SCOPE(entry_point, context);
    Memory *image = NULL;
    cl_int status = create_checked(context, &request, &image);
    return created(image, status, errcode_ret);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *format,
                                   const cl_image_desc *desc, void *host_pointer,
                                   cl_int *errcode_ret) {
    return create(__func__, context, (ImageRequest){properties, flags, format, desc, host_pointer},
                  errcode_ret);
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *desc, void *host_pointer, cl_int *errcode_ret) {
    return create(__func__, context, (ImageRequest){NULL, flags, format, desc, host_pointer},
                  errcode_ret);
}

/* These calls have no descriptor, and report bad pitches as a bad size. */
static Memory *create_from_sizes(const char *entry_point, Context *context, ImageRequest request,
                                 cl_int *errcode_ret) {
    cl_int status;
    Memory *image = create(entry_point, context, request, &status);
    return created(image, status == CL_INVALID_IMAGE_DESCRIPTOR ? CL_INVALID_IMAGE_SIZE : status,
                   errcode_ret);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t row_pitch, void *host_pointer,
                       cl_int *errcode_ret) {
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};
    return create_from_sizes(__func__, context,
                             (ImageRequest){NULL, flags, format, &desc, host_pointer}, errcode_ret);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t depth, size_t row_pitch,
                       size_t slice_pitch, void *host_pointer, cl_int *errcode_ret) {
    /* Unlike clCreateImage, this call refuses a single slice. */
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE3D,
                          width,
                          height,
                          depth > 1 ? depth : 0,
                          .image_row_pitch = row_pitch,
                          .image_slice_pitch = slice_pitch};
    return create_from_sizes(__func__, context,
                             (ImageRequest){NULL, flags, format, &desc, host_pointer}, errcode_ret);
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint num_entries, cl_image_format *formats,
                                  cl_uint *num_formats) {
    ENTER(context, OBJECT_CONTEXT);
    TRY(check_memory_flags(flags, CL_MEM_KERNEL_READ_AND_WRITE));
    REQUIRE(image_type_dimensions(type), CL_INVALID_VALUE, "0x%x is no type of image", type);
    REQUIRE(!formats || num_entries, CL_INVALID_VALUE,
            "the list is given, but has room for nothing");
    cl_image_format supported[MAX_IMAGE_FORMATS];
    size_t count = image_format_list(type, !(flags & CL_MEM_READ_ONLY), supported);
    if (formats) memcpy(formats, supported, MIN(count, num_entries) * sizeof *formats);
    if (num_formats) *num_formats = count;
    return CL_SUCCESS;
}

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t size, void *value,
                      size_t *size_ret) {
    ENTER(image, OBJECT_MEMORY);
    TRY(check_image(image->object.context, image));
    InfoRequest request = {size, value, size_ret};
    const ImageLayout *layout = &image->image;
    unsigned dimensions = image_type_dimensions(image->type);
    switch (name) {
    case CL_IMAGE_FORMAT: return info_bytes(request, &layout->format, sizeof layout->format);
    case CL_IMAGE_ELEMENT_SIZE: return INFO_VALUE(request, size_t, layout->pixel_size);
    case CL_IMAGE_ROW_PITCH: return INFO_VALUE(request, size_t, layout->row_pitch);
    case CL_IMAGE_SLICE_PITCH: return INFO_VALUE(request, size_t, image_slice_pitch(image));
    case CL_IMAGE_WIDTH: return INFO_VALUE(request, size_t, layout->extent[0]);
    case CL_IMAGE_HEIGHT:
        return INFO_VALUE(request, size_t, dimensions > 1 ? layout->extent[1] : 0);
    case CL_IMAGE_DEPTH: return INFO_VALUE(request, size_t, dimensions > 2 ? layout->extent[2] : 0);
    case CL_IMAGE_ARRAY_SIZE:
        return INFO_VALUE(request, size_t,
                          image_type_is_array(image->type) ? layout->extent[dimensions] : 0);
    case CL_IMAGE_BUFFER:
        return INFO_VALUE(request, cl_mem,
                          image->parent && !memory_is_image(image->parent) ? image->parent : NULL);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return INFO_VALUE(request, cl_uint, 0);
    default: return info_unknown(name);
    }
}
