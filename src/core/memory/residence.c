/* Objects move whole. So while a command writes to one, even to a part, no other site may take a
 * copy. A command claims all its objects at once, which leaves no room for a deadlock. A command of
 * an accelerator holds its claim only until it is issued, as later moves queue up behind it. */
#include "core/memory/residence.h"

#include "core/commands/command_buffer.h"
#include "core/commands/queue.h"
#include "core/context.h"
#include "core/memory/copies.h"
#include "core/memory/memory.h"
#include "core/numbers.h"
#include "core/programs/kernel.h"

#include <stdlib.h>

typedef enum Access { ACCESS_READ, ACCESS_WRITE, ACCESS_REPLACE } Access;

typedef struct Claim {
    const Command *command;
    const Memory *source, *target; /* Of a transfer. NULL for a side that has no residence. */
    Stream stream;                 /* A transfer's may be on another device than its queue's. */
    bool is_contested, uses_pin;
    const char *failure;
} Claim;

typedef void Visitor(Claim *claim, Residence *residence, Access access);

bool residence_create(Memory *memory) {
    Residence *residence = memory->residence = calloc(1, sizeof *residence);
    if (!residence) return false;
    residence->size = memory->size;
    residence->copies[HOST_SITE].address = memory->data;
    if (memory->flags & CL_MEM_USE_HOST_PTR) residence->current = 1U << HOST_SITE;
    return true;
}

void residence_destroy(Residence *residence) {
    if (residence) copies_free(residence);
    free(residence);
}

unsigned char *residence_address(const Memory *memory, const Device *device,
                                 unsigned char *address) {
    if (!memory || !memory->residence) return address;
    const Copy *copies = memory->residence->copies;
    return copies[device->site].address + (address - copies[HOST_SITE].address);
}

/* Kernels may reach it through a pointer, so any stream may come to use it unannounced. */
const char *residence_settle(Memory *memory) {
    Stream stream = {memory->object.context->devices[0], RUNTIME_STREAM};
    const char *failure = copies_bring(memory->residence, stream, true);
    if (failure) return failure;
    memory->residence->current = 1U << stream.device->site;
    memory->residence->copies[stream.device->site].users = (1U << MAX_STREAMS) - 1;
    return stream_wait(stream);
}

/* Programs do write to buffers that they made read-only, and other platforms let them. So the flag
 * counts only where it saves moves between devices. */
static Access argument_access(const KernelArgument *argument, const Memory *memory) {
    bool is_shared = memory->object.context->device_count > 1;
    bool only_reads = (memory->flags & CL_MEM_READ_ONLY && is_shared) ||
                      argument->kind == ARGUMENT_CONSTANT ||
                      argument->access_qualifier == CL_KERNEL_ARG_ACCESS_READ_ONLY;
    return only_reads ? ACCESS_READ : ACCESS_WRITE;
}

static void visit_arguments(Claim *claim, const Command *command, Visitor *visitor) {
    for (size_t i = 0; i < command->memory_count; i++) {
        const Memory *memory = command->memories[i];
        if (!memory || !memory->residence) continue;
        visitor(claim, memory->residence,
                command->kind == COMMAND_LAUNCH
                    ? argument_access(&command->launch.info->arguments[i], memory)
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
    claim->is_contested |=
        residence->writers && residence->writers_site != claim->stream.device->site;
}

static void fetch(Claim *claim, Residence *residence, Access access) {
    if (!claim->failure)
        claim->failure = copies_bring(residence, claim->stream, access != ACCESS_REPLACE);
}

static void take(Claim *claim, Residence *residence, Access access) {
    if (access == ACCESS_READ) return;
    residence->writers_site = claim->stream.device->site;
    residence->current = 1U << residence->writers_site;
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
static Claim plan(Stream stream, const Command *command) {
    Claim claim = {.command = command, .stream = stream};
    if (!is_transfer(command)) return claim;
    claim.source = owner(command, 0);
    claim.target = owner(command, 1);
    if (!claim.source && !claim.target) claim.stream.device = device_at(HOST_SITE);
    return claim;
}

/* Maps, unmaps and their like copy between an object and its own host bytes. */
static bool is_in_place(const Claim *claim) {
    const Transfer *transfer = &claim->command->transfer;
    return !claim->source != !claim->target && transfer->source.address == transfer->target.address;
}

/* Reading, mapping and unmapping move only their region, from or to wherever the object is. */
static void follow_object(Claim *claim) {
    if (claim->source && !claim->target)
        claim->stream.device = device_at(copies_holder(claim->source->residence));
    if (claim->target && is_in_place(claim))
        claim->stream.device = device_at(copies_holder(claim->target->residence));
}

static void consider_pin(Claim *claim) {
    const Device *device = claim->stream.device;
    if (!device->accelerator || !is_in_place(claim)) return;
    Residence *residence = (claim->source ? claim->source : claim->target)->residence;
    if (claim->source) copies_note_map(residence, device, volume(claim->command->transfer.extent));
    claim->uses_pin = residence->pinned_by;
}

static const char *track_windows(const Command *command) {
    bool opens = command->type == CL_COMMAND_MAP_BUFFER;
    if (!opens && command->type != CL_COMMAND_UNMAP_MEM_OBJECT) return NULL;
    Residence *residence = owner(command, command->subjects[0] == NULL)->residence;
    size_t start = command->transfer.source.address - residence->copies[HOST_SITE].address;
    size_t size = command->transfer.extent[0];
    if (opens) return copies_open_window(residence, start, size) ? NULL : "out of memory";
    copies_close_window(residence, start, size);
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
    consider_pin(claim);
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
    const Device *device = claim->stream.device;
    Command command = *claim->command;
    command.uses_pin = claim->uses_pin;
    Place *source = &command.transfer.source, *target = &command.transfer.target;
    source->address = residence_address(claim->source, device, source->address);
    target->address = residence_address(claim->target, device, target->address);
    Route route = !claim->target ? ROUTE_TO_HOST : claim->source ? ROUTE_WITHIN : ROUTE_TO_DEVICE;
    return device->accelerator->transfer(claim->stream, &command, route);
}

static const char *carry_out(const Claim *claim) {
    const Command *command = claim->command;
    const Device *device = claim->stream.device;
    if (!device->accelerator) return device->operations->run(device, command);
    if (is_transfer(command)) return transfer_on_accelerator(claim);
    return command->kind == COMMAND_REPLAY
               ? device->accelerator->replay(claim->stream, command->replayed)
               : device->accelerator->launch(claim->stream, command);
}

/* Another device knows nothing of the queue's order, so it works between two waits. */
static const char *carry_out_in_order(Stream own, Claim *claim) {
    if (claim->stream.device->site == own.device->site) {
        claim->stream = own; /* Which may be a sub-device. */
        return carry_out(claim);
    }
    const char *failure = stream_wait(own);
    if (!failure) failure = carry_out(claim);
    return failure ? failure : stream_wait(claim->stream);
}

const char *residence_run(Context *context, Stream stream, const Command *command) {
    Claim claim = plan(stream, command);
    acquire(context, &claim);
    if (claim.failure) return claim.failure;
    const char *failure = carry_out_in_order(stream, &claim);
    release(context, &claim);
    return failure;
}

const char *residence_call(Queue *queue, const Command *command) {
    Claim claim = plan(queue->stream, command);
    acquire(queue->object.context, &claim);
    if (claim.failure) return claim.failure;
    command->call.run(queue, command);
    release(queue->object.context, &claim);
    return NULL;
}
