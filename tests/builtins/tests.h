#pragma once

#include "support/fixture.h"

void integer_functions_match_wide_arithmetic(void **state);
void conversions_round_and_saturate(void **state);
void vectors_are_computed_by_element(void **state);
void relations_differ_for_scalars_and_vectors(void **state);
void dot_products_and_bit_fields(void **state);
void vector_loads_and_stores_need_no_alignment(void **state);
void async_copies_gather_and_scatter(void **state);
void atomics_lose_no_update(void **state);
void generic_pointers_know_their_space(void **state);
void sub_groups_move_and_combine(void **state);
void work_groups_combine(void **state);
void image_formats_are_written_and_read(void **state);
void samplers_address_and_filter(void **state);
