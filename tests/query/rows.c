/* Checks the table against a real platform: Sorrel, or the one that SORREL_TEST_LIBRARY names. */
#include "query/sorrel-query.h"
#include "support/process.h"
#include "support/registry.h"

#include <CL/cl_ext.h>
#include <errno.h>
#include <sys/wait.h>

/* PoCL 3.1 gives the first in 32 bits, and its command buffers are older than the second. */
static bool is_fault_of_peer(const SqProperty *property) {
    return g_getenv("SORREL_TEST_LIBRARY") &&
           (property->id == CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES ||
            g_str_equal(property->name, "CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR"));
}

static bool has_its_size(const SqProperty *property, const SqValue *value) {
    size_t size = sq_element_size(property);
    switch (sq_form(property)) {
    case SQ_FORM_TEXT: return value->size == (size == 1 ? strlen(value->text) + 1 : size);
    case SQ_FORM_NAMES:
    case SQ_FORM_NAME_VERSIONS:
    case SQ_FORM_NUMBERS: return value->size % size == 0;
    default: return value->size == size;
    }
}

TEST(each_promised_row_has_its_size) {
    SqObject *loader, *device;
    assert_cl(sq_open(&loader));
    assert_cl(sq_best_device(loader, NULL, &device));

    size_t checked = 0;
    const SqProperty *property;
    for (size_t i = 0; (property = sq_property_at(i)); i++) {
        bool supported;
        assert_cl(sq_supports(device, property, &supported));
        if (!supported || is_fault_of_peer(property) ||
            property->id == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
            continue;
        const SqValue *value;
        cl_int status = sq_value(device, property, &value);
        if (status != CL_SUCCESS) fail_msg("%s gives %s", property->name, sq_error_name(status));
        if (!has_its_size(property, value))
            fail_msg("%s has %zu bytes", property->name, value->size);
        checked++;
    }
    assert_in_range(checked, 120, SIZE_MAX);
    sq_close(loader);
}

TEST(asking_sorrel_starts_no_thread_or_process) {
    if (g_getenv("SORREL_TEST_LIBRARY")) skip();
    assert_int_equal(count_threads(), 1);
    assert_int_equal(waitpid(-1, NULL, WNOHANG | __WALL), -1);
    assert_int_equal(errno, ECHILD);
}

int main(void) { return registry_run("*", NULL, NULL); }
