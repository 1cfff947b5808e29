/* Derives a kernel from the grammar. */
#pragma once

#include <glib.h>

/* Shrinking edits the derivation, whose nodes are numbered in order. An edit is one of these, or
 * EDIT_FIRST_PART plus the number of a part to put in place of the whole. Edits never change which
 * random choices are made, nor make a kernel invalid. */
enum { EDIT_NONE, EDIT_SIMPLEST, EDIT_FIRST_PART, EDIT_COUNT = EDIT_FIRST_PART + 3 };

/* The text of one case with its launch. `edits` grows to have one byte for each node. */
char *derive_case(guint32 seed, GByteArray *edits);
