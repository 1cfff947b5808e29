/* Runs built-ins through the OpenCL API and compares them with values computed on the host. */
#include "builtins/tests.h"

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integer_functions_match_wide_arithmetic),
        cmocka_unit_test(conversions_round_and_saturate),
        cmocka_unit_test(vectors_are_computed_by_element),
        cmocka_unit_test(relations_differ_for_scalars_and_vectors),
        cmocka_unit_test(dot_products_and_bit_fields),
        cmocka_unit_test(vector_loads_and_stores_need_no_alignment),
        cmocka_unit_test(async_copies_gather_and_scatter),
        cmocka_unit_test(atomics_lose_no_update),
        cmocka_unit_test(generic_pointers_know_their_space),
        cmocka_unit_test(sub_groups_move_and_combine),
        cmocka_unit_test(work_groups_combine),
        cmocka_unit_test(image_formats_are_written_and_read),
        cmocka_unit_test(samplers_address_and_filter),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
