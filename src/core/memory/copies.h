/* The copies of one memory object, and the moves between them. See residence.h. */
#pragma once

#include "core/device.h"

typedef struct Copy {
    unsigned char *address;
    /* A bit for each stream that has used it, and for each that comes after its last move. */
    uint8_t users, ready;
} Copy;

/* Under the context's lock. */
typedef struct Residence {
    size_t size;
    uint32_t current; /* A bit for each site. None while the contents are undefined. */
    unsigned writers, writers_site;
    Copy copies[MAX_SITES];
    struct Window *windows;
    size_t bytes_mapped;     /* From an accelerator, in all. */
    const Device *pinned_by; /* If the host's copy is pinned. */
} Residence;

/* The host if it has the contents, or nobody has. */
static inline unsigned copies_holder(const Residence *residence) {
    return residence->current ? __builtin_ctz(residence->current) : HOST_SITE;
}

/* Readies the copy on the stream's device for that stream. Returns NULL, or why it could not. */
const char *copies_bring(Residence *residence, Stream stream, bool needs_contents);

/* Counts a map that an accelerator serves, and may pin the host's copy for the later ones. */
void copies_note_map(Residence *residence, const Device *device, size_t size);

/* A window is a part that is mapped. Its host bytes are the application's, so no move touches them.
 * Opening fails if memory is short. */
bool copies_open_window(Residence *residence, size_t start, size_t size);
void copies_close_window(Residence *residence, size_t start, size_t size);

void copies_free(Residence *residence);
