#include "api/transfer.h"

#include "core/error.h"
#include "core/memory/image.h"
#include "core/numbers.h"

cl_int check_pattern(const void *pattern, size_t pattern_size, size_t start, size_t size) {
    REQUIRE(pattern, CL_INVALID_VALUE, "the pattern is NULL");
    REQUIRE(is_power_of_two(pattern_size) && pattern_size <= MAX_PATTERN_SIZE, CL_INVALID_VALUE,
            "the pattern's size, %zu, is no power of two up to %d", pattern_size, MAX_PATTERN_SIZE);
    REQUIRE(start % pattern_size == 0 && size % pattern_size == 0, CL_INVALID_VALUE,
            "the fill does not start and end at a multiple of %zu", pattern_size);
    return CL_SUCCESS;
}

cl_int read_pitches(Place *place, size_t row_pitch, size_t slice_pitch, const size_t extent[3],
                    cl_int error) {
    place->row_pitch = row_pitch ? row_pitch : extent[0];
    uint64_t slice_size = saturating_multiply(place->row_pitch, extent[1]);
    place->slice_pitch = slice_pitch ? slice_pitch : slice_size;
    REQUIRE(place->row_pitch >= extent[0], error, "a pitch of %zu is less than a row's %zu bytes",
            row_pitch, extent[0]);
    REQUIRE(place->slice_pitch >= slice_size, error,
            "a pitch of %zu is less than a slice's %lu bytes", slice_pitch, slice_size);
    return CL_SUCCESS;
}

cl_int read_image_pitches(Place *place, cl_mem_object_type type, size_t row_pitch,
                          size_t slice_pitch, const size_t extent[3], cl_int error) {
    size_t rows = image_type_dimensions(type) > 1 ? extent[1] : 1;
    return read_pitches(place, row_pitch, slice_pitch, (size_t[]){extent[0], rows, 1}, error);
}

Transfer image_transfer(const Memory *image, const size_t *origin, const size_t *region,
                        Place other) {
    return (Transfer){image_place(image, origin),
                      other,
                      {region[0] * image->image.pixel_size, region[1], region[2]}};
}

static uintptr_t row_start(const Place *place, const size_t extent[3], size_t row) {
    return (uintptr_t)place->address + row % extent[1] * place->row_pitch +
           row / extent[1] * place->slice_pitch;
}

/* The rows of each side rise in address, so the two are walked like lists that are merged. */
cl_int check_no_overlap(const Transfer *transfer) {
    const size_t *extent = transfer->extent;
    size_t rows = extent[1] * extent[2];
    uintptr_t source_end = row_start(&transfer->source, extent, rows - 1) + extent[0];
    uintptr_t target_end = row_start(&transfer->target, extent, rows - 1) + extent[0];
    for (size_t source_row = 0, target_row = 0; source_row < rows && target_row < rows;) {
        uintptr_t source = row_start(&transfer->source, extent, source_row);
        uintptr_t target = row_start(&transfer->target, extent, target_row);
        if (source >= target_end || target >= source_end) break;
        REQUIRE(!ranges_overlap(source, extent[0], target, extent[0]), CL_MEM_COPY_OVERLAP,
                "the source and the target overlap");
        ++*(source < target ? &source_row : &target_row);
    }
    return CL_SUCCESS;
}
