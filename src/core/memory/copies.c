/* The application orders its own commands. But it knows nothing of the allocations, moves and frees
 * that they cause, so each of those is ordered here against all the streams that use the copy. */
#include "core/memory/copies.h"

#include <stdlib.h>

typedef struct Window {
    struct Window *next;
    size_t start, end;
} Window;

static const char *follow_users(Copy *copy, Stream stream) {
    const char *failure = NULL;
    for (unsigned user = 0; user < MAX_STREAMS && !failure; user++)
        if (copy->users & 1U << user)
            failure = stream.device->accelerator->follow(stream, user, NULL);
    copy->users |= 1U << stream.number;
    return failure;
}

/* Moves the bytes from `start` to `end` that are in none of the windows. */
static const char *move_around(const Residence *residence, Stream stream, Route route, size_t start,
                               size_t end, const Window *windows) {
    if (start >= end) return NULL;
    while (windows && (windows->end <= start || windows->start >= end)) windows = windows->next;
    if (windows) {
        const char *failure =
            move_around(residence, stream, route, start, windows->start, windows->next);
        return failure ? failure
                       : move_around(residence, stream, route, windows->end, end, windows->next);
    }
    Place host = {.address = residence->copies[HOST_SITE].address + start};
    Place device = {.address = residence->copies[stream.device->site].address + start};
    bool is_upload = route == ROUTE_TO_DEVICE;
    Command move = {
        .kind = COMMAND_COPY,
        .uses_pin = residence->pinned_by,
        .transfer = {is_upload ? host : device, is_upload ? device : host, {end - start, 1, 1}}};
    return stream.device->accelerator->transfer(stream, &move, route);
}

static const char *download(Residence *residence, unsigned stream_number) {
    unsigned site = copies_holder(residence);
    if (site == HOST_SITE) return NULL;
    Stream stream = {device_at(site), stream_number};
    const char *failure = follow_users(&residence->copies[site], stream);
    if (!failure)
        failure =
            move_around(residence, stream, ROUTE_TO_HOST, 0, residence->size, residence->windows);
    if (!failure) residence->current |= 1U << HOST_SITE;
    return failure;
}

const char *copies_bring(Residence *residence, Stream stream, bool needs_contents) {
    unsigned site = stream.device->site;
    bool is_stale = needs_contents && residence->current && !(residence->current & 1U << site);
    const char *failure = is_stale ? download(residence, stream.number) : NULL;
    Copy *copy = &residence->copies[site];
    if (failure || site == HOST_SITE || (!is_stale && copy->ready & 1U << stream.number))
        return failure;

    failure = follow_users(copy, stream);
    if (!failure && !copy->address)
        failure = stream.device->accelerator->allocate(stream, residence->size, &copy->address);
    if (!failure && is_stale)
        failure = move_around(residence, stream, ROUTE_TO_DEVICE, 0, residence->size, NULL);
    if (failure) return failure;
    if (is_stale) residence->current |= 1U << site;
    copy->ready = (is_stale ? 0 : copy->ready) | 1U << stream.number;
    return NULL;
}

/* Pinning costs about as much as one transfer, and takes memory from the system. So it is for
 * objects that are mapped over and over. */
void copies_note_map(Residence *residence, const Device *device, size_t size) {
    bool was_rare = residence->bytes_mapped <= residence->size;
    residence->bytes_mapped += size;
    if (was_rare && residence->bytes_mapped > residence->size &&
        device->accelerator->pin(device, residence->copies[HOST_SITE].address, residence->size))
        residence->pinned_by = device;
}

bool copies_open_window(Residence *residence, size_t start, size_t size) {
    Window *window = malloc(sizeof *window);
    if (!window) return false;
    *window = (Window){residence->windows, start, start + size};
    residence->windows = window;
    return true;
}

void copies_close_window(Residence *residence, size_t start, size_t size) {
    Window **link = &residence->windows;
    while (*link && ((*link)->start != start || (*link)->end != start + size))
        link = &(*link)->next;
    Window *closed = *link;
    if (closed) *link = closed->next;
    free(closed);
}

void copies_free(Residence *residence) {
    const Device *pinned_by = residence->pinned_by;
    if (pinned_by) pinned_by->accelerator->unpin(pinned_by, residence->copies[HOST_SITE].address);
    for (Window *window = residence->windows, *next; window; window = next) {
        next = window->next;
        free(window);
    }
    for (unsigned site = HOST_SITE + 1; site < MAX_SITES; site++) {
        Copy *copy = &residence->copies[site];
        if (!copy->address) continue;
        /* A queue's stream if there is one, as that is likely to ask for such memory again. */
        unsigned queues = copy->users & ~(1U << RUNTIME_STREAM);
        Stream stream = {device_at(site), queues ? __builtin_ctz(queues) : RUNTIME_STREAM};
        if (!follow_users(copy, stream))
            stream.device->accelerator->free(stream, copy->address, residence->size);
    }
}
