#include "core/memory/image_format.h"

#include "abi/processor.h"
#include "core/memory/image.h"
#include "core/numbers.h"

#include <CL/cl_half.h>
#include <assert.h>
#include <math.h>
#include <string.h>

typedef enum Encoding { UNORM = 1, SNORM, UNSIGNED, SIGNED, FLOATING, PACKED } Encoding;

typedef struct ChannelType {
    cl_channel_type name;
    Encoding encoding;
    unsigned size; /* Of a channel, or of a packed pixel. */
} ChannelType;

static const ChannelType channel_types[] = {
    {CL_UNORM_INT8, UNORM, 1},        {CL_UNORM_INT16, UNORM, 2},
    {CL_SNORM_INT8, SNORM, 1},        {CL_SNORM_INT16, SNORM, 2},
    {CL_UNSIGNED_INT8, UNSIGNED, 1},  {CL_UNSIGNED_INT16, UNSIGNED, 2},
    {CL_UNSIGNED_INT32, UNSIGNED, 4}, {CL_SIGNED_INT8, SIGNED, 1},
    {CL_SIGNED_INT16, SIGNED, 2},     {CL_SIGNED_INT32, SIGNED, 4},
    {CL_HALF_FLOAT, FLOATING, 2},     {CL_FLOAT, FLOATING, 4},
    {CL_UNORM_SHORT_565, PACKED, 2},  {CL_UNORM_SHORT_555, PACKED, 2},
    {CL_UNORM_INT_101010, PACKED, 4}, {CL_UNORM_INT_101010_2, PACKED, 4},
};

/* The channel types that the specification allows with an order. */
typedef enum Pairing { ANY_TYPE, BYTES, REALS, DEPTHS, UNORM_BYTES, PACKED_TYPES } Pairing;

typedef enum Support { UNSUPPORTED, READABLE, WRITABLE } Support;

typedef struct ChannelOrder {
    cl_channel_order name;
    const char *channels; /* As stored. Capitals are in sRGB. */
    Pairing pairing;
    Support support;
} ChannelOrder;

static const ChannelOrder channel_orders[] = {
    {CL_R, "r", ANY_TYPE, WRITABLE},
    {CL_A, "a", ANY_TYPE, WRITABLE},
    {CL_RG, "rg", ANY_TYPE, WRITABLE},
    {CL_RA, "ra", ANY_TYPE, WRITABLE},
    {CL_RGBA, "rgba", ANY_TYPE, WRITABLE},
    {CL_BGRA, "bgra", BYTES, WRITABLE},
    {CL_ARGB, "argb", BYTES, WRITABLE},
    {CL_ABGR, "abgr", BYTES, WRITABLE},
    {CL_INTENSITY, "r", REALS, WRITABLE},
    {CL_LUMINANCE, "r", REALS, WRITABLE},
    {CL_DEPTH, "r", DEPTHS, WRITABLE},
    {CL_sRGBA, "RGBa", UNORM_BYTES, READABLE},
    {CL_sBGRA, "BGRa", UNORM_BYTES, READABLE},
    {CL_sRGB, "RGB", UNORM_BYTES, UNSUPPORTED},
    {CL_sRGBx, "RGBx", UNORM_BYTES, UNSUPPORTED},
    {CL_Rx, "rx", ANY_TYPE, UNSUPPORTED},
    {CL_RGx, "rgx", ANY_TYPE, UNSUPPORTED},
    {CL_RGB, "rgb", PACKED_TYPES, UNSUPPORTED},
    {CL_RGBx, "rgbx", PACKED_TYPES, UNSUPPORTED},
};

static_assert(COUNT_OF(channel_orders) * COUNT_OF(channel_types) <= MAX_IMAGE_FORMATS, "too many");

static const ChannelType *find_type(cl_channel_type name) {
    for (size_t i = 0; i < COUNT_OF(channel_types); i++)
        if (channel_types[i].name == name) return &channel_types[i];
    return NULL;
}

static const ChannelOrder *find_order(cl_channel_order name) {
    for (size_t i = 0; i < COUNT_OF(channel_orders); i++)
        if (channel_orders[i].name == name) return &channel_orders[i];
    return NULL;
}

static bool can_pair(const ChannelOrder *order, const ChannelType *type) {
    if (type->name == CL_UNORM_INT_101010_2) return order->name == CL_RGBA;
    switch (order->pairing) {
    case BYTES: return type->size == 1;
    case REALS:
        return type->encoding == UNORM || type->encoding == SNORM || type->encoding == FLOATING;
    case DEPTHS: return type->name == CL_UNORM_INT16 || type->name == CL_FLOAT;
    case UNORM_BYTES: return type->name == CL_UNORM_INT8;
    case PACKED_TYPES: return type->encoding == PACKED;
    default: return type->encoding != PACKED;
    }
}

size_t image_format_pixel_size(cl_image_format format) {
    const ChannelOrder *order = find_order(format.image_channel_order);
    const ChannelType *type = find_type(format.image_channel_data_type);
    if (!order || !type || !can_pair(order, type)) return 0;
    return type->encoding == PACKED ? type->size : type->size * strlen(order->channels);
}

bool image_format_is_supported(cl_image_format format, cl_mem_object_type type, bool for_writing) {
    if (!image_format_pixel_size(format)) return false;
    if (format.image_channel_order == CL_DEPTH && image_type_dimensions(type) != 2) return false;
    return find_type(format.image_channel_data_type)->encoding != PACKED &&
           find_order(format.image_channel_order)->support >= (for_writing ? WRITABLE : READABLE);
}

size_t image_format_list(cl_mem_object_type type, bool for_writing,
                         cl_image_format formats[MAX_IMAGE_FORMATS]) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(channel_orders); i++) {
        for (size_t j = 0; j < COUNT_OF(channel_types); j++) {
            cl_image_format format = {channel_orders[i].name, channel_types[j].name};
            if (image_format_is_supported(format, type, for_writing)) formats[count++] = format;
        }
    }
    return count;
}

bool image_orders_are_compatible(cl_channel_order order, cl_channel_order other) {
    return strcasecmp(find_order(order)->channels, find_order(other)->channels) == 0;
}

static float to_srgb(float linear) {
    return linear < 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return MIN(MAX(value, low), high);
}

static int64_t quantize(float value, float lowest, int64_t scale) {
    return isnan(value) ? 0 : lrintf(fminf(fmaxf(value, lowest), 1) * (float)scale);
}

typedef union Component {
    cl_float real;
    cl_int signed_integer;
    cl_uint unsigned_integer;
} Component;

static int64_t encode(const ChannelType *type, Component value) {
    int64_t largest = (INT64_C(1) << (8 * type->size)) - 1;
    switch (type->encoding) {
    case UNORM: return quantize(value.real, 0, largest);
    case SNORM: return quantize(value.real, -1, largest / 2);
    case UNSIGNED: return clamp(value.unsigned_integer, 0, largest);
    case SIGNED: return clamp(value.signed_integer, -(largest / 2) - 1, largest / 2);
    default:
        return type->size == 2 ? cl_half_from_float(value.real, CL_HALF_RTE)
                               : value.unsigned_integer;
    }
}

/* Not inlined, so that none of its arithmetic can move out from between the changes of state. */
__attribute__((noinline)) static void pack(const char *channels, const ChannelType *type,
                                           const char *color, unsigned char *pixel) {
    static const char components[] = "rgbaRGB";
    for (; *channels; channels++, pixel += type->size) {
        size_t position = strchr(components, *channels) - components;
        Component value;
        memcpy(&value, color + position % 4 * sizeof value, sizeof value);
        if (position >= 4) value.real = to_srgb(value.real);
        int64_t bits = encode(type, value);
        memcpy(pixel, &bits, type->size); /* The low bytes come first. */
    }
}

void image_format_pack(cl_image_format format, const void *color, unsigned char *pixel) {
    FloatState state = processor_reset_float_state();
    pack(find_order(format.image_channel_order)->channels,
         find_type(format.image_channel_data_type), color, pixel);
    processor_restore_float_state(state);
}
