/* The image functions of OpenCL C, for each type of image and each kind of access. */
#include "builtins/image/image.h"

#define DESCRIPTOR __sorrel_descriptor(image)

/* For each shape of image: its coordinates, and how they map to three. */
#define COORDINATES_1d(scalar) scalar
#define COORDINATES_1d_array(scalar) scalar##2
#define COORDINATES_2d(scalar) scalar##2
#define COORDINATES_2d_array(scalar) scalar##4
#define COORDINATES_3d(scalar) scalar##4
#define POSITION_1d(scalar) (scalar##3)(at, 0, 0)
#define POSITION_1d_array(scalar) (scalar##3)(at.x, 0, at.y)
#define POSITION_2d(scalar) (scalar##3)(at, 0)
#define POSITION_2d_array(scalar) at.xyz
#define POSITION_3d(scalar) at.xyz

/* `reader` is followed by the arguments of a function of image.h. */
#define DEFINE_READ(result, name, reader, type, shape, axes)                          \
    BUILTIN result name(type image, COORDINATES_##shape(int) at) {                    \
        return reader(DESCRIPTOR, SAMPLER_ADDRESS_NONE, POSITION_##shape(int), axes); \
    }
#define DEFINE_SAMPLE(result, name, reader, type, shape, axes, scalar)                             \
    BUILTIN result name(type image, sampler_t sampler, COORDINATES_##shape(scalar) at) {           \
        return reader(DESCRIPTOR, __sorrel_sampler_bits(sampler), POSITION_##shape(scalar), axes); \
    }
#define READ_DEPTH(...) __image_read_float(__VA_ARGS__).x
#define READ_HALF(...) convert_half4(__image_read_float(__VA_ARGS__))
#define READ_INT(...) as_int4(__image_read_integer(__VA_ARGS__))

#define DEFINE_WRITE(colour_type, name, widened, type, shape)                        \
    BUILTIN void name(type image, COORDINATES_##shape(int) at, colour_type colour) { \
        __image_write(DESCRIPTOR, POSITION_##shape(int), widened);                   \
    }

/* clang-format off */
#define READS_colour(define, ...)                                  \
    define(float4, read_imagef, __image_read_float, __VA_ARGS__)   \
    define(half4, read_imageh, READ_HALF, __VA_ARGS__)             \
    define(int4, read_imagei, READ_INT, __VA_ARGS__)               \
    define(uint4, read_imageui, __image_read_integer, __VA_ARGS__)
#define READS_depth(define, ...) define(float, read_imagef, READ_DEPTH, __VA_ARGS__)

#define WRITES_colour(...)                                                 \
    DEFINE_WRITE(float4, write_imagef, colour, __VA_ARGS__)                \
    DEFINE_WRITE(half4, write_imageh, convert_float4(colour), __VA_ARGS__) \
    DEFINE_WRITE(int4, write_imagei, colour, __VA_ARGS__)                  \
    DEFINE_WRITE(uint4, write_imageui, colour, __VA_ARGS__)
#define WRITES_depth(...) DEFINE_WRITE(float, write_imagef, (float4)colour, __VA_ARGS__)

#define QUERY(type, result, name, value) BUILTIN result name(type image) { return value; }
#define QUERIES_1d(type)                                                    \
    QUERY(type, int, get_image_width, DESCRIPTOR->width)                    \
    QUERY(type, int, get_image_channel_order, DESCRIPTOR->channel_order)    \
    QUERY(type, int, get_image_channel_data_type, DESCRIPTOR->channel_type)
#define QUERIES_2d(type)                                                            \
    QUERIES_1d(type)                                                                \
    QUERY(type, int, get_image_height, DESCRIPTOR->height)                          \
    QUERY(type, int2, get_image_dim, (int2)(DESCRIPTOR->width, DESCRIPTOR->height))
#define QUERIES_3d(type)                                       \
    QUERIES_1d(type)                                           \
    QUERY(type, int, get_image_height, DESCRIPTOR->height)     \
    QUERY(type, int, get_image_depth, DESCRIPTOR->depth)       \
    QUERY(type, int4, get_image_dim,                           \
          (int4)(DESCRIPTOR->width, DESCRIPTOR->height, DESCRIPTOR->depth, 0))
#define QUERIES_1d_array(type) \
    QUERIES_1d(type) QUERY(type, size_t, get_image_array_size, DESCRIPTOR->layers)
#define QUERIES_2d_array(type) \
    QUERIES_2d(type) QUERY(type, size_t, get_image_array_size, DESCRIPTOR->layers)

#define DEFINE_UNSAMPLED(type, content, shape, axes)           \
    DECLARE_DESCRIPTOR_OF(read_only type)                      \
    DECLARE_DESCRIPTOR_OF(write_only type)                     \
    DECLARE_DESCRIPTOR_OF(read_write type)                     \
    QUERIES_##shape(read_only type)                            \
    QUERIES_##shape(write_only type)                           \
    QUERIES_##shape(read_write type)                           \
    READS_##content(DEFINE_READ, read_only type, shape, axes)  \
    READS_##content(DEFINE_READ, read_write type, shape, axes) \
    WRITES_##content(write_only type, shape)                   \
    WRITES_##content(read_write type, shape)
#define DEFINE_IMAGE(type, content, shape, axes)                       \
    DEFINE_UNSAMPLED(type, content, shape, axes)                       \
    READS_##content(DEFINE_SAMPLE, read_only type, shape, axes, int)   \
    READS_##content(DEFINE_SAMPLE, read_only type, shape, axes, float)
/* clang-format on */

DEFINE_UNSAMPLED(image1d_buffer_t, colour, 1d, 1)
DEFINE_IMAGE(image1d_t, colour, 1d, 1)
DEFINE_IMAGE(image1d_array_t, colour, 1d_array, 1)
DEFINE_IMAGE(image2d_t, colour, 2d, 2)
DEFINE_IMAGE(image2d_depth_t, depth, 2d, 2)
DEFINE_IMAGE(image2d_array_t, colour, 2d_array, 2)
DEFINE_IMAGE(image2d_array_depth_t, depth, 2d_array, 2)
DEFINE_IMAGE(image3d_t, colour, 3d, 3)
