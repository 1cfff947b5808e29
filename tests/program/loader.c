/* Runs an object from the C compiler, which has relocations that few kernels need. */
#include "core/compile/loader.h"

#include "abi/file.h"
#include "program/common.h"

TEST(code_reaches_its_data_and_a_distant_function) {
    File object = file_read(OBJECT_PATH, SIZE_MAX);
    assert_int_equal(object.error, 0);
    Loaded loaded;
    char fault[LOADER_FAULT_BYTES];
    if (!loader_load((Bytes){object.data, object.size}, &(Loaded){0}, false, &loaded, fault))
        fail_msg("%s", fault);
    double (*scale)(int index) = loader_find(&loaded, "scale");
    assert_true(scale(2) == 8.25);
    assert_true(scale(4) == 20.25);
    loader_unload(&loaded);
    free(object.data);
}
