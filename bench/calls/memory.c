/* Buffers, images and SVM. A failed creation shows as a failed release. */
#include "rows.h"

enum { COLUMN_PITCH = 64 };

static const size_t origin[3];
static const cl_float colour[4] = {0.2F, 0.4F, 0.6F, 1};

static cl_mem new_buffer(Rig *rig, cl_mem_flags flags) {
    return clCreateBuffer(CONTEXT, flags, rig->size, flags ? rig->from.bytes : NULL, NULL);
}

STEP(create_buffer, CHECK(clReleaseMemObject(new_buffer(rig, 0))))
STEP(create_copy, CHECK(clReleaseMemObject(new_buffer(rig, CL_MEM_COPY_HOST_PTR))))
STEP(create_in_place, CHECK(clReleaseMemObject(new_buffer(rig, CL_MEM_USE_HOST_PTR))))
STEP(create_part,
     CHECK(clReleaseMemObject(clCreateSubBuffer(rig->to.memory, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                                &(cl_buffer_region){K, K}, NULL))))
STEP(read_buffer, RUN(ReadBuffer, rig->from.memory, true, 0, rig->size, rig->to.bytes))
STEP(write_buffer, RUN(WriteBuffer, rig->to.memory, true, 0, rig->size, rig->from.bytes))
STEP(copy_buffer, RUN(CopyBuffer, rig->from.memory, rig->to.memory, 0, 0, rig->size))
STEP(fill_buffer, RUN(FillBuffer, rig->to.memory, colour, sizeof *colour, 0, rig->size))
STEP(clear_buffer, RUN(FillBuffer, rig->to.memory, origin, 1, 0, rig->size))

static void use_temporary(Rig *rig) {
    cl_mem buffer = new_buffer(rig, 0);
    RUN(FillBuffer, buffer, colour, sizeof *colour, 0, rig->size);
    CHECK(clReleaseMemObject(buffer));
}

static void read_left_half(Rig *rig) {
    size_t pitch = rig->size / rig->square[1], box[3] = {pitch / 2, rig->square[1], 1};
    RUN(ReadBufferRect, rig->from.memory, true, origin, origin, box, pitch, 0, 0, 0, rig->to.bytes);
}

static void copy_column(Rig *rig) {
    size_t box[3] = {sizeof(cl_float), rig->size / COLUMN_PITCH, 1};
    RUN(CopyBufferRect, rig->from.memory, rig->to.memory, origin, origin, box, COLUMN_PITCH, 0, 0,
        0);
}

static void map_buffer(Rig *rig) {
    cl_int status;
    char *bytes = clEnqueueMapBuffer(QUEUE, rig->to.memory, true, CL_MAP_READ | CL_MAP_WRITE, 0,
                                     rig->size, NO_EVENTS, &status);
    CHECK(status);
    bytes[rig->size - 1]++;
    RUN(UnmapMemObject, rig->to.memory, bytes);
}

STEP(create_image,
     CHECK(clReleaseMemObject(workload_image(CONTEXT, "rgba8", rig->square, rig->from.bytes))))
STEP(read_image, RUN(ReadImage, rig->from.memory, true, origin, rig->square, 0, 0, rig->to.bytes))
STEP(write_image, RUN(WriteImage, rig->to.memory, true, origin, rig->square, 0, 0, rig->from.bytes))
STEP(copy_image, RUN(CopyImage, rig->from.memory, rig->to.memory, origin, origin, rig->square))
STEP(fill_image, RUN(FillImage, rig->to.memory, colour, origin, rig->square))
STEP(image_to_buffer,
     RUN(CopyImageToBuffer, rig->from.memory, rig->to.memory, origin, rig->square, 0))

static void map_image(Rig *rig) {
    cl_int status;
    size_t pitch;
    char *bytes = clEnqueueMapImage(QUEUE, rig->to.memory, true, CL_MAP_READ | CL_MAP_WRITE, origin,
                                    rig->square, &pitch, NULL, NO_EVENTS, &status);
    CHECK(status);
    bytes[pitch]++;
    RUN(UnmapMemObject, rig->to.memory, bytes);
}

STEP(copy_svm, RUN(SVMMemcpy, true, rig->to.bytes, rig->from.bytes, rig->size))
STEP(fill_svm, RUN(SVMMemFill, rig->to.bytes, colour, sizeof *colour, rig->size))

static void allocate_svm(Rig *rig) {
    void *bytes = clSVMAlloc(CONTEXT, CL_MEM_READ_WRITE, rig->size, 0);
    CHECK(bytes ? CL_SUCCESS : CL_OUT_OF_RESOURCES);
    clSVMFree(CONTEXT, bytes);
}

static void map_svm(Rig *rig) {
    CHECK(clEnqueueSVMMap(QUEUE, true, CL_MAP_WRITE, rig->to.bytes, rig->size, NO_EVENTS));
    rig->to.bytes[0]++;
    RUN(SVMUnmap, rig->to.bytes);
}

#define SMALL_TO_LARGE {64, 256 * K, 64 * M}
#define SMALL_AND_LARGE {K, 16 * M}

const Call memory_calls[] = {
    {"buffer create", create_buffer, .sizes = SMALL_TO_LARGE},
    {"buffer from copy", create_copy, .sizes = SMALL_TO_LARGE},
    {"buffer in place", create_in_place, .sizes = {16 * M}},
    {"buffer temporary", use_temporary, .sizes = SMALL_TO_LARGE},
    {"buffer part", create_part, .to = BUFFER},
    {"buffer read", read_buffer, SMALL_TO_LARGE, .from = BUFFER},
    {"buffer write", write_buffer, SMALL_TO_LARGE, .to = BUFFER},
    {"buffer copy", copy_buffer, SMALL_TO_LARGE, BUFFER, .to = BUFFER},
    {"buffer fill", fill_buffer, SMALL_TO_LARGE, .to = BUFFER},
    {"buffer clear", clear_buffer, SMALL_TO_LARGE, .to = BUFFER},
    {"buffer rectangle", read_left_half, SMALL_AND_LARGE, .from = BUFFER},
    {"buffer column", copy_column, SMALL_AND_LARGE, BUFFER, .to = BUFFER},
    {"buffer map", map_buffer, SMALL_TO_LARGE, .to = BUFFER},
    {"buffer map in place", map_buffer, SMALL_TO_LARGE, .to = IN_PLACE},
    {"image create", create_image, .sizes = SMALL_AND_LARGE},
    {"image read", read_image, SMALL_AND_LARGE, .from = IMAGE},
    {"image write", write_image, SMALL_AND_LARGE, .to = IMAGE},
    {"image copy", copy_image, SMALL_AND_LARGE, IMAGE, .to = IMAGE},
    {"image to buffer", image_to_buffer, SMALL_AND_LARGE, IMAGE, .to = BUFFER},
    {"image fill", fill_image, SMALL_AND_LARGE, .to = IMAGE},
    {"image map", map_image, SMALL_AND_LARGE, .to = IMAGE},
    {"svm allocate", allocate_svm, .sizes = SMALL_AND_LARGE},
    {"svm copy", copy_svm, SMALL_AND_LARGE, SVM, .to = SVM},
    {"svm fill", fill_svm, SMALL_AND_LARGE, .to = SVM},
    {"svm map", map_svm, SMALL_AND_LARGE, .to = SVM},
    {0},
};
