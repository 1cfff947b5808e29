#include "workload.h"

#include <err.h>
#include <stdbool.h>
#include <stdlib.h>

#define ELEMENT_TYPES(X) X(uchar) X(int) X(uint) X(float) X(double)

typedef struct ElementType {
    const char *name;
    size_t size;
    void (*store)(void *data, size_t index, double value);
    double (*load)(const void *data, size_t index);
} ElementType;

#define DEFINE_ACCESS(type)                                                                  \
    static void store_##type(void *data, size_t i, double x) { ((cl_##type *)data)[i] = x; } \
    static double load_##type(const void *data, size_t i) { return ((const cl_##type *)data)[i]; }
ELEMENT_TYPES(DEFINE_ACCESS)

#define ROW(type) {#type, sizeof(cl_##type), store_##type, load_##type},
static const ElementType element_types[] = {ELEMENT_TYPES(ROW)};

/* A pixel is generated and compared as `elements` of a type, each below `limit`. */
typedef struct PixelFormat {
    const char *name;
    cl_image_format format;
    const char *type;
    int elements, limit;
} PixelFormat;

static const PixelFormat pixel_formats[] = {
    {"r8", {CL_R, CL_UNORM_INT8}, "uchar", 1, 256},
    {"rgba8", {CL_RGBA, CL_UNORM_INT8}, "uchar", 4, 256},
    {"rgba8ui", {CL_RGBA, CL_UNSIGNED_INT8}, "uchar", 4, 256},
    {"rgba16", {CL_RGBA, CL_UNORM_INT16}, "uchar", 8, 256},
    {"r32f", {CL_R, CL_FLOAT}, "float", 1, 1},
    {"rgba32f", {CL_RGBA, CL_FLOAT}, "float", 4, 1},
};

typedef struct Output {
    cl_mem buffer;
    const ElementType *type;
    size_t count;
    size_t extent[3]; /* Of an image. */
} Output;

void workload_check(cl_int status, const char *step) {
    if (status != CL_SUCCESS) errx(EXIT_FAILURE, "%s gave error %d", step, status);
}

void workload_open(Workload *workload, cl_device_type device_type) {
    cl_platform_id platform;
    cl_int status;
    *workload = (Workload){.outputs = g_array_new(false, false, sizeof(Output))};
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, device_type, 1, &workload->device, NULL));
    workload->context = clCreateContext(NULL, 1, &workload->device, NULL, NULL, &status);
    workload_check(status, "clCreateContext");
    workload->queue =
        clCreateCommandQueueWithProperties(workload->context, workload->device, NULL, &status);
    workload_check(status, "clCreateCommandQueueWithProperties");
}

void workload_build(Workload *workload, const char *source) {
    cl_int status;
    cl_program program =
        workload->spirv
            ? clCreateProgramWithIL(workload->context, g_bytes_get_data(workload->spirv, NULL),
                                    g_bytes_get_size(workload->spirv), &status)
            : clCreateProgramWithSource(workload->context, 1, &source, NULL, &status);
    workload_check(status, "creating the program");
    CHECK(clBuildProgram(program, 0, NULL, workload->build_options, NULL, NULL));
    workload->kernel = clCreateKernel(program, "run", &status);
    workload_check(status, "clCreateKernel");
}

static const ElementType *find_type(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(element_types); i++)
        if (g_str_equal(element_types[i].name, name)) return &element_types[i];
    errx(EXIT_FAILURE, "there is no type %s", name);
}

static double number(const char *word) { return g_ascii_strtod(word, NULL); }

/* Element i is uniform in [low + i * slope, high + i * slope), and the same in every process. */
static void *generate(const ElementType *type, size_t count, double low, double high,
                      double slope) {
    static unsigned short state[3] = {1, 2, 3};
    void *data = g_malloc_n(count, type->size);
    for (size_t i = 0; i < count; i++)
        type->store(data, i, i * slope + low + erand48(state) * (high - low));
    return data;
}

static void add_argument(Workload *workload, size_t size, const void *value) {
    CHECK(clSetKernelArg(workload->kernel, workload->argument_count++, size, value));
}

static cl_mem add_buffer(Workload *workload, void *data, size_t size) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(workload->context, CL_MEM_COPY_HOST_PTR, size, data, &status);
    workload_check(status, "clCreateBuffer");
    add_argument(workload, sizeof buffer, &buffer);
    return buffer;
}

static void read_global(Workload *workload, char **words) {
    workload->dimensions = g_strv_length(words);
    for (int axis = 0; words[axis]; axis++) workload->global[axis] = number(words[axis]);
}

static void read_local(Workload *workload, char **words) {
    for (int axis = 0; words[axis]; axis++) workload->local[axis] = number(words[axis]);
}

static void read_tolerance(Workload *workload, char **words) {
    workload->tolerance = number(words[0]);
}

static void read_in(Workload *workload, char **words) {
    const ElementType *type = find_type(words[0]);
    size_t count = number(words[1]);
    double a = number(words[3]), b = number(words[4]);
    g_autofree void *data = g_str_equal(words[2], "ramp") ? generate(type, count, 0, b, a)
                                                          : generate(type, count, a, b, 0);
    add_buffer(workload, data, count * type->size);
}

static void read_out(Workload *workload, char **words) {
    Output output = {.type = find_type(words[0]), .count = number(words[1])};
    g_autofree void *zeros = g_malloc0_n(output.count, output.type->size);
    output.buffer = add_buffer(workload, zeros, output.count * output.type->size);
    g_array_append_val(workload->outputs, output);
}

static void read_value(Workload *workload, char **words) {
    const ElementType *type = find_type(words[0]);
    g_autofree void *value = generate(type, 1, number(words[1]), number(words[1]), 0);
    add_argument(workload, type->size, value);
}

static void read_scratch(Workload *workload, char **words) {
    add_argument(workload, number(words[0]), NULL);
}

static const PixelFormat *find_format(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(pixel_formats); i++)
        if (g_str_equal(pixel_formats[i].name, name)) return &pixel_formats[i];
    errx(EXIT_FAILURE, "there is no format %s", name);
}

cl_mem workload_image(cl_context context, const char *format, const size_t extent[3],
                      void *pixels) {
    cl_image_desc shape = {.image_type =
                               extent[2] > 1 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D,
                           .image_width = extent[0],
                           .image_height = extent[1],
                           .image_depth = extent[2]};
    cl_int status;
    cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &find_format(format)->format,
                                 &shape, pixels, &status);
    workload_check(status, "clCreateImage");
    return image;
}

static Output add_image(Workload *workload, char **words) {
    const PixelFormat *format = find_format(words[2] && words[3] ? words[3] : "rgba8");
    Output image = {
        .type = find_type(format->type),
        .extent = {number(words[0]), number(words[1]), words[2] ? number(words[2]) : 1}};
    image.count = format->elements * image.extent[0] * image.extent[1] * image.extent[2];
    g_autofree void *pixels = generate(image.type, image.count, 0, format->limit, 0);
    image.buffer = workload_image(workload->context, format->name, image.extent, pixels);
    add_argument(workload, sizeof image.buffer, &image.buffer);
    return image;
}

static void read_image(Workload *workload, char **words) { add_image(workload, words); }

static void read_canvas(Workload *workload, char **words) {
    Output output = add_image(workload, words);
    g_array_append_val(workload->outputs, output);
}

static const struct {
    const char *name;
    unsigned fewest_words, most_words;
    void (*read)(Workload *workload, char **words);
} directives[] = {
    {"global", 1, 3, read_global},
    {"local", 1, 3, read_local},
    {"tolerance", 1, 1, read_tolerance},
    {"in", 5, 5, read_in},
    {"out", 2, 2, read_out},
    {"value", 2, 2, read_value},
    {"scratch", 1, 1, read_scratch},
    {"image", 2, 4, read_image},
    {"canvas", 2, 4, read_canvas},
};

gboolean workload_is_large;

static GStrv split_words(char *text) {
    return g_regex_split_simple("\\s+", g_strstrip(text), 0, 0);
}

static GStrv choose_words(const char *line) {
    g_auto(GStrv) halves = g_strsplit(line, "|", 2);
    GStrv words = split_words(halves[0]);
    if (!halves[1] || !workload_is_large) return words;
    g_auto(GStrv) numbers = split_words(halves[1]);
    for (char **word = words, **large = numbers; *word && *large; word++) {
        if (!g_ascii_isdigit((*word)[**word == '-'])) continue;
        g_free(*word);
        *word = g_strdup(*large++);
    }
    return words;
}

static void read_directive(Workload *workload, const char *line) {
    g_auto(GStrv) words = choose_words(line);
    for (size_t i = 0; words[1] && i < G_N_ELEMENTS(directives); i++) {
        unsigned count = g_strv_length(words + 2);
        if (g_str_equal(words[1], directives[i].name) && count >= directives[i].fewest_words &&
            count <= directives[i].most_words) {
            directives[i].read(workload, words + 2);
            return;
        }
    }
    errx(EXIT_FAILURE, "cannot understand %s", line);
}

void workload_describe(Workload *workload, const char *source) {
    g_auto(GStrv) lines = g_strsplit(source, "\n", 0);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "//!")) read_directive(workload, g_strchomp(*line));
}

void workload_launch(const Workload *workload, int count) {
    const size_t *local = workload->local[0] ? workload->local : NULL;
    for (int i = 0; i < count; i++)
        CHECK(clEnqueueNDRangeKernel(workload->queue, workload->kernel, workload->dimensions, NULL,
                                     workload->global, local, 0, NULL, NULL));
    CHECK(clFinish(workload->queue));
}

cl_mem workload_first_output(const Workload *workload) {
    return g_array_index(workload->outputs, Output, 0).buffer;
}

GArray *workload_results(const Workload *workload) {
    GArray *results = g_array_new(false, false, sizeof(double));
    for (unsigned i = 0; i < workload->outputs->len; i++) {
        const Output *output = &g_array_index(workload->outputs, Output, i);
        g_autofree void *data = g_malloc_n(output->count, output->type->size);
        if (output->extent[0])
            CHECK(clEnqueueReadImage(workload->queue, output->buffer, CL_TRUE, (size_t[3]){0},
                                     output->extent, 0, 0, data, 0, NULL, NULL));
        else
            CHECK(clEnqueueReadBuffer(workload->queue, output->buffer, CL_TRUE, 0,
                                      output->count * output->type->size, data, 0, NULL, NULL));
        for (size_t j = 0; j < output->count; j++)
            g_array_append_vals(results, &(double){output->type->load(data, j)}, 1);
    }
    return results;
}
