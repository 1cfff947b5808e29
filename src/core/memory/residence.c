/* Objects move whole. So while a command writes to one, even to a part, no other site may take a
 * copy. A command claims all its objects at once, which leaves no room for a deadlock. A command of
 * an accelerator holds its claim only until it is issued, as later moves queue up behind it. */
#include "core/memory/residence.h"

#include "core/commands/command_buffer.h"
#include "core/context.h"
#include "core/device.h"
#include "core/memory/memory.h"
#include "core/numbers.h"
#include "core/programs/kernel.h"

#include <stdlib.h>

/* Part of a buffer that is mapped. Its host bytes are the application's, so no move touches them.
 */
typedef struct Window {
    struct Window *next;
    size_t start, end;
} Window;

/* Under the context's lock. */
struct Residence {
    size_t size;
    uint32_t current; /* A bit for each site. None while the contents are undefined. */
    unsigned writers, writers_site;
    unsigned char *addresses[MAX_SITES];
    Window *windows;
};

typedef enum Access { ACCESS_READ, ACCESS_WRITE, ACCESS_REPLACE } Access;

typedef struct Claim {
    const Command *command;
    const Memory *source, *target; /* Of a transfer. NULL for a side that has no residence. */
    unsigned site;
    bool is_contested;
    const char *failure;
} Claim;

typedef void Visitor(Claim *claim, Residence *residence, Access access);

bool residence_create(Memory *memory) {
    Residence *residence = memory->residence = calloc(1, sizeof *residence);
    if (!residence) return false;
    residence->size = memory->size;
    residence->addresses[HOST_SITE] = memory->data;
    if (memory->flags & CL_MEM_USE_HOST_PTR) residence->current = 1U << HOST_SITE;
    return true;
}

void residence_destroy(Residence *residence) {
    if (!residence) return;
    for (Window *window = residence->windows, *next; window; window = next) {
        next = window->next;
        free(window);
    }
    for (unsigned site = HOST_SITE + 1; site < MAX_SITES; site++) {
        if (!residence->addresses[site]) continue;
        const Device *device = device_at(site);
        device->accelerator->free(device, residence->addresses[site]);
    }
    free(residence);
}

unsigned char *residence_address(const Memory *memory, const Device *device,
                                 unsigned char *address) {
    if (!memory || !memory->residence) return address;
    unsigned char *const *addresses = memory->residence->addresses;
    return addresses[device->site] + (address - addresses[HOST_SITE]);
}

/* The host if it has the contents, or nobody has. */
static unsigned holder(const Residence *residence) {
    return residence->current ? __builtin_ctz(residence->current) : HOST_SITE;
}

/* Moves the bytes from `start` to `end` that are in none of the windows. */
static const char *move_around(const Residence *residence, unsigned from, unsigned to, size_t start,
                               size_t end, const Window *windows) {
    if (start >= end) return NULL;
    while (windows && (windows->end <= start || windows->start >= end)) windows = windows->next;
    if (windows) {
        const char *failure =
            move_around(residence, from, to, start, windows->start, windows->next);
        return failure ? failure
                       : move_around(residence, from, to, windows->end, end, windows->next);
    }
    const Device *device = device_at(to == HOST_SITE ? from : to);
    Command copy = {.kind = COMMAND_COPY,
                    .transfer = {{.address = residence->addresses[from] + start},
                                 {.address = residence->addresses[to] + start},
                                 {end - start, 1, 1}}};
    return device->accelerator->transfer(device, &copy,
                                         to == HOST_SITE ? ROUTE_TO_HOST : ROUTE_TO_DEVICE);
}

static const char *move(Residence *residence, unsigned from, unsigned to) {
    const char *failure = move_around(residence, from, to, 0, residence->size,
                                      to == HOST_SITE ? residence->windows : NULL);
    if (!failure) residence->current |= 1U << to;
    return failure;
}

static const char *bring(Residence *residence, unsigned site, Access access) {
    const char *failure = NULL;
    if (residence->current & 1U << site) return NULL;
    if (!residence->addresses[site]) {
        const Device *device = device_at(site);
        failure =
            device->accelerator->allocate(device, residence->size, &residence->addresses[site]);
    }
    if (failure || !residence->current || access == ACCESS_REPLACE) return failure;
    if (holder(residence) != HOST_SITE) failure = move(residence, holder(residence), HOST_SITE);
    return failure || site == HOST_SITE ? failure : move(residence, HOST_SITE, site);
}

const char *residence_settle(Memory *memory) {
    unsigned site = memory->object.context->devices[0]->site;
    const char *failure = bring(memory->residence, site, ACCESS_WRITE);
    if (!failure) memory->residence->current = 1U << site;
    return failure;
}

static Access argument_access(const KernelArgument *argument, const Memory *memory) {
    bool only_reads = memory->flags & CL_MEM_READ_ONLY || argument->kind == ARGUMENT_CONSTANT ||
                      argument->access_qualifier == CL_KERNEL_ARG_ACCESS_READ_ONLY;
    return only_reads ? ACCESS_READ : ACCESS_WRITE;
}

static void visit_arguments(Claim *claim, const Command *command, Visitor *visitor) {
    for (size_t i = 0; i < command->memory_count; i++) {
        const Memory *memory = command->memories[i];
        if (!memory || !memory->residence) continue;
        visitor(claim, memory->residence,
                command->kind == COMMAND_LAUNCH
                    ? argument_access(&command->launch.kernel->info->arguments[i], memory)
                    : ACCESS_WRITE);
    }
}

static void visit(Claim *claim, Visitor *visitor) {
    const Command *command = claim->command;
    if (claim->source) visitor(claim, claim->source->residence, ACCESS_READ);
    if (claim->target) {
        bool is_whole = volume(command->transfer.extent) == claim->target->residence->size;
        visitor(claim, claim->target->residence, is_whole ? ACCESS_REPLACE : ACCESS_WRITE);
    }
    visit_arguments(claim, command, visitor);
    if (command->kind != COMMAND_REPLAY) return;
    for (const Recorded *recorded = command->replayed->first; recorded; recorded = recorded->next)
        visit_arguments(claim, recorded->command, visitor);
}

static void check(Claim *claim, Residence *residence, Access access) {
    (void)access;
    claim->is_contested |= residence->writers && residence->writers_site != claim->site;
}

static void fetch(Claim *claim, Residence *residence, Access access) {
    if (!claim->failure) claim->failure = bring(residence, claim->site, access);
}

static void take(Claim *claim, Residence *residence, Access access) {
    if (access == ACCESS_READ) return;
    residence->current = 1U << claim->site;
    residence->writers_site = claim->site;
    residence->writers++;
}

static void give_up(Claim *claim, Residence *residence, Access access) {
    (void)claim;
    residence->writers -= access != ACCESS_READ;
}

static bool is_transfer(const Command *command) {
    return command->kind == COMMAND_COPY || command->kind == COMMAND_FILL;
}

static const Memory *owner(const Command *command, unsigned subject) {
    const Memory *memory = command->subjects[subject];
    return memory && memory->residence ? memory : NULL;
}

/* A transfer's subjects are its source and its target. */
static Claim plan(const Device *device, const Command *command) {
    Claim claim = {.command = command, .site = device->site};
    if (!is_transfer(command)) return claim;
    claim.source = owner(command, 0);
    claim.target = owner(command, 1);
    if (!claim.source && !claim.target) claim.site = HOST_SITE;
    return claim;
}

/* Reading, mapping and unmapping move only their region, from or to wherever the object is. */
static void follow_object(Claim *claim) {
    const Transfer *transfer = &claim->command->transfer;
    if (claim->source && !claim->target) claim->site = holder(claim->source->residence);
    if (claim->target && !claim->source && transfer->source.address == transfer->target.address)
        claim->site = holder(claim->target->residence);
}

static const char *track_windows(const Command *command) {
    bool opens = command->type == CL_COMMAND_MAP_BUFFER;
    if (!opens && command->type != CL_COMMAND_UNMAP_MEM_OBJECT) return NULL;
    Residence *residence = owner(command, command->subjects[0] == NULL)->residence;
    size_t start = command->transfer.source.address - residence->addresses[HOST_SITE];
    Window region = {residence->windows, start, start + command->transfer.extent[0]};
    if (opens) {
        Window *window = malloc(sizeof *window);
        if (!window) return "out of memory";
        *(residence->windows = window) = region;
        return NULL;
    }
    Window **link = &residence->windows;
    while (*link && ((*link)->start != region.start || (*link)->end != region.end))
        link = &(*link)->next;
    Window *closed = *link;
    if (closed) *link = closed->next;
    free(closed);
    return NULL;
}

static void acquire(Context *context, Claim *claim) {
    pthread_mutex_lock(&context->residence_lock);
    for (;;) {
        follow_object(claim);
        claim->is_contested = false;
        visit(claim, check);
        if (!claim->is_contested) break;
        pthread_cond_wait(&context->residence_freed, &context->residence_lock);
    }
    visit(claim, fetch);
    if (!claim->failure) claim->failure = track_windows(claim->command);
    if (!claim->failure) visit(claim, take);
    pthread_mutex_unlock(&context->residence_lock);
}

static void release(Context *context, Claim *claim) {
    pthread_mutex_lock(&context->residence_lock);
    visit(claim, give_up);
    pthread_mutex_unlock(&context->residence_lock);
    pthread_cond_broadcast(&context->residence_freed);
}

static const char *transfer_on_accelerator(const Claim *claim) {
    const Device *device = device_at(claim->site);
    Command command = *claim->command;
    Place *source = &command.transfer.source, *target = &command.transfer.target;
    source->address = residence_address(claim->source, device, source->address);
    target->address = residence_address(claim->target, device, target->address);
    Route route = !claim->target ? ROUTE_TO_HOST : claim->source ? ROUTE_WITHIN : ROUTE_TO_DEVICE;
    return device->accelerator->transfer(device, &command, route);
}

static const char *carry_out(const Device *device, const Claim *claim) {
    const Command *command = claim->command;
    if (command->kind == COMMAND_REPLAY)
        return device->accelerator->replay(device, command->replayed);
    if (is_transfer(command) && claim->site != HOST_SITE) return transfer_on_accelerator(claim);
    if (is_transfer(command) && device->accelerator) {
        /* Earlier kernels may use the SVM that it reads or writes. */
        const char *failure = device_wait(device);
        if (failure) return failure;
        device = device_at(HOST_SITE);
    }
    return device->operations->run(device, command);
}

const char *residence_run(Context *context, const Device *device, const Command *command) {
    Claim claim = plan(device, command);
    acquire(context, &claim);
    if (claim.failure) return claim.failure;
    const char *failure = carry_out(device, &claim);
    release(context, &claim);
    return failure;
}
