/* Clang compiles the case file for this processor, unoptimised, into a shared library whose kernels
 * are plain functions. They trap on undefined behaviour. Each work-item is a coroutine that yields
 * at a barrier, and reference_builtins.cl supplies the few built-in functions that cases use. */
#include "reference.h"

#include <dlfcn.h>
#include <ucontext.h>

enum { STACK_BYTES = 128 << 10 };

typedef struct WorkItem {
    ucontext_t context;
    size_t local_id[3];
    bool finished;
} WorkItem;

/* The launch in progress. Unused axes have size 1. */
static struct {
    void (*entry)(void **arguments);
    void **arguments;
    cl_uint dimensions;
    size_t global[3], offset[3], enqueued_local[3], groups[3];
    size_t group_id[3], local[3];
    WorkItem *item;
    ucontext_t scheduler;
} running;

#pragma GCC visibility push(default)

#define WORK_ITEM_FUNCTION(name, beyond_last_axis, value) \
    size_t name(cl_uint axis);                            \
    size_t name(cl_uint axis) { return axis < 3 ? (value) : (beyond_last_axis); }

WORK_ITEM_FUNCTION(get_global_size, 1, running.global[axis])
WORK_ITEM_FUNCTION(get_global_offset, 0, running.offset[axis])
WORK_ITEM_FUNCTION(get_enqueued_local_size, 1, running.enqueued_local[axis])
WORK_ITEM_FUNCTION(get_local_size, 1, running.local[axis])
WORK_ITEM_FUNCTION(get_num_groups, 1, running.groups[axis])
WORK_ITEM_FUNCTION(get_group_id, 0, running.group_id[axis])
WORK_ITEM_FUNCTION(get_local_id, 0, running.item->local_id[axis])

cl_uint get_work_dim(void);
cl_uint get_work_dim(void) { return running.dimensions; }

void yield_at_barrier(void);
void yield_at_barrier(void) { swapcontext(&running.item->context, &running.scheduler); }

#pragma GCC visibility pop

/* Adds a function that calls the kernel with an array of addresses, and the parameters' sizes. */
static void append_entry(GString *source, const Case *test) {
    g_autoptr(GString) values = g_string_new("");
    g_autoptr(GString) sizes = g_string_new("");
    for (unsigned i = 0; i < test->parameters->len; i++) {
        const char *type = g_array_index(test->parameters, Parameter, i).type;
        g_string_append_printf(values, "%s*(%s *)arguments[%u]", i ? ", " : "", type, i);
        g_string_append_printf(sizes, "sizeof(%s), ", type);
    }
    g_string_append_printf(source, "void entry_%s(void **arguments) { %s(%s); }\n", test->name,
                           test->name, values->str);
    g_string_append_printf(source, "constant size_t sizes_%s[] = {%s};\n", test->name, sizes->str);
}

static void *compile_for_host(const CaseFile *file) {
    g_autoptr(GString) source = g_string_new(file->source);
    for (unsigned i = 0; i < file->cases->len; i++) append_entry(source, file->cases->pdata[i]);
    g_autofree char *input = g_strdup_printf("%s/%s.cl", fixture.folder, file->name);
    g_autofree char *library = g_strdup_printf("%s/%s.so", fixture.folder, file->name);
    assert_true(g_file_set_contents_full(input, source->str, -1, 0, 0600, NULL));

    g_autofree char *quoted_input = g_shell_quote(input);
    g_autofree char *quoted_library = g_shell_quote(library);
    g_autofree char *quoted_folder = g_shell_quote(TEST_SOURCE_DIR);
    g_autofree char *command = g_strdup_printf(
        CLANG " --target=" HOST " -cl-std=CL3.0 -cl-no-stdinc -fsigned-char -O0 -w -fPIC -shared"
              " -Xclang -cl-ext=+all -nostdlib -fsanitize-trap=all"
              " -fsanitize=array-bounds,float-cast-overflow,signed-integer-overflow"
              " -I%1$s -I%1$s/cases -include reference_builtins.cl %2$s -o %3$s -lm -lgcc",
        quoted_folder, quoted_input, quoted_library);
    int status;
    assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);

    void *handle = dlopen(library, RTLD_NOW);
    if (!handle) fail_msg("%s", dlerror());
    return handle;
}

static void *find_symbol(const Case *test, const char *prefix) {
    if (!test->file->reference) test->file->reference = compile_for_host(test->file);
    g_autofree char *name = g_strconcat(prefix, test->name, NULL);
    return dlsym(test->file->reference, name);
}

const size_t *reference_parameter_sizes(const Case *test) { return find_symbol(test, "sizes_"); }

static size_t volume(const size_t size[3]) { return size[0] * size[1] * size[2]; }

/* The coordinates of the point that comes `step`-th in a box. */
static void locate(size_t step, const size_t size[3], Order order, size_t id[3]) {
    size_t index = order == ORDER_FORWARDS ? step : volume(size) - 1 - step;
    for (int axis = 0; axis < 3; axis++) {
        id[axis] = index % size[axis];
        index /= size[axis];
    }
}

static void run_item(void) {
    running.entry(running.arguments);
    running.item->finished = true;
}

static void prepare_item(WorkItem *item, char *stack) {
    item->finished = false;
    getcontext(&item->context);
    item->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    item->context.uc_link = &running.scheduler;
    makecontext(&item->context, run_item, 0);
}

/* Runs an item to its next barrier. False if it has finished. */
static bool resume_item(WorkItem *item) {
    running.item = item;
    if (!item->finished) swapcontext(&running.scheduler, &item->context);
    return !item->finished;
}

static void run_group(WorkItem *items, char *stacks, Order order) {
    for (int axis = 0; axis < 3; axis++) {
        size_t full = running.enqueued_local[axis];
        running.local[axis] = MIN(full, running.global[axis] - running.group_id[axis] * full);
    }
    size_t count = volume(running.local);
    for (size_t i = 0; i < count; i++) {
        locate(i, running.local, order, items[i].local_id);
        prepare_item(&items[i], stacks + i * STACK_BYTES);
    }
    for (bool waiting = true; waiting;) {
        waiting = false;
        for (size_t i = 0; i < count; i++) waiting |= resume_item(&items[i]);
    }
}

void reference_run(const Case *test, const FixtureRange *range, void **arguments, Order order) {
    running.entry = find_symbol(test, "entry_");
    running.arguments = arguments;
    running.dimensions = fixture_dimensions(range);
    for (int axis = 0; axis < 3; axis++) {
        size_t global = MAX(range->global[axis], 1), local = MAX(range->local[axis], 1);
        running.global[axis] = global;
        running.offset[axis] = range->offset[axis];
        running.enqueued_local[axis] = local;
        running.groups[axis] = (global + local - 1) / local;
    }
    g_autofree WorkItem *items = g_new(WorkItem, volume(running.enqueued_local));
    g_autofree char *stacks = g_malloc_n(volume(running.enqueued_local), STACK_BYTES);
    for (size_t group = 0; group < volume(running.groups); group++) {
        locate(group, running.groups, order, running.group_id);
        run_group(items, stacks, order);
    }
}
