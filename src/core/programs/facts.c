#include "core/programs/facts.h"

#include "abi/image.h"
#include "core/numbers.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

#define WORD_SIZE sizeof(uint32_t)

static uint32_t argument_word(const Command *command, unsigned index) {
    uint32_t word;
    memcpy(&word, (const char *)command->data + index * WORD_SIZE, sizeof word);
    return word;
}

/* The bytes at the start of an argument that are an address. */
static size_t address_size(const KernelArgument *argument) {
    static_assert(offsetof(ImageDescriptor, data) == 0, "an image starts with its address");
    bool has_address = argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_CONSTANT ||
                       argument->kind == ARGUMENT_IMAGE;
    return has_address ? sizeof(void *) : 0;
}

static void add_format(CodeFacts *facts, const Command *command, size_t offset) {
    unsigned count = code_format_count(facts);
    size_t index = offset / WORD_SIZE;
    if (count < KNOWN_FORMAT_WORDS && index <= UINT16_MAX)
        facts->formats[count] = (FormatWord){index, argument_word(command, index)};
}

static void add_formats(CodeFacts *facts, const Command *command) {
    const KernelInfo *info = command->launch.info;
    for (uint32_t i = 0; i < info->argument_count; i++) {
        const KernelArgument *argument = &info->arguments[i];
        if (argument->kind == ARGUMENT_SAMPLER) add_format(facts, command, argument->offset);
        if (argument->kind != ARGUMENT_IMAGE) continue;
        add_format(facts, command, argument->offset + offsetof(ImageDescriptor, channel_order));
        add_format(facts, command, argument->offset + offsetof(ImageDescriptor, channel_type));
    }
}

static bool format_holds(FormatWord format, const Command *command) {
    return format.value == argument_word(command, format.index);
}

/* `earlier` may be `facts` itself. */
static void keep_formats(CodeFacts *facts, const CodeFacts *earlier, const Command *command) {
    FormatWord kept[KNOWN_FORMAT_WORDS] = {0};
    for (unsigned i = 0, end = code_format_count(earlier), count = 0; i < end; i++)
        if (format_holds(earlier->formats[i], command)) kept[count++] = earlier->formats[i];
    memcpy(facts->formats, kept, sizeof kept);
}

CodeFacts facts_of_launch(const Command *command, uint32_t isa, Tier tier) {
    const Launch *launch = &command->launch;
    const KernelInfo *info = launch->info;
    CodeFacts facts = {.isa = isa,
                       .tier = tier,
                       .flags = launch->facts,
                       .work_dim = launch->range.dimensions,
                       .cores = launch->cores};
    memcpy(facts.local_size, launch->range.local, sizeof facts.local_size);
    memcpy(facts.global_size, launch->range.global, sizeof facts.global_size);
    for (uint32_t i = 0; i < info->argument_count; i++) {
        const KernelArgument *argument = &info->arguments[i];
        size_t word = (argument->offset + address_size(argument)) / WORD_SIZE;
        size_t end = divide_up(argument->offset + argument->size, WORD_SIZE);
        for (; word < MIN(end, KNOWN_ARGUMENT_WORDS); word++) {
            facts.known_words |= UINT64_C(1) << word;
            facts.argument_words[word] = argument_word(command, word);
        }
    }
    add_formats(&facts, command);
    return facts;
}

CodeFacts facts_in_general(const Command *command, uint32_t isa, Tier tier,
                           const CodeFacts *earlier) {
    const Launch *launch = &command->launch;
    CodeFacts facts = {.isa = isa,
                       .tier = tier,
                       .flags = launch->facts &
                                (FACT_SMALL_LAUNCH | FACT_SMALL_GROUPS | FACT_UNIFORM_GROUPS |
                                 FACT_FEW_ITEMS | FACT_CHECKED | FACT_CONFINED)};
    for (int axis = 0; axis < 3; axis++)
        facts.local_size[axis] = launch->info->required_group_size[axis];
    if (earlier)
        keep_formats(&facts, earlier, command);
    else
        add_formats(&facts, command);
    return facts;
}

static bool agrees(uint64_t known, uint64_t actual) { return !known || known == actual; }

static uint64_t broken_words(const CodeFacts *facts, const Command *command) {
    uint64_t broken = 0;
    for (uint64_t left = facts->known_words; left; left &= left - 1) {
        unsigned word = __builtin_ctzll(left);
        broken |= (uint64_t)(facts->argument_words[word] != argument_word(command, word)) << word;
    }
    return broken;
}

bool facts_hold(const CodeFacts *facts, const Command *command) {
    const Range *range = &command->launch.range;
    bool hold =
        !(facts->flags & ~command->launch.facts) && agrees(facts->work_dim, range->dimensions);
    for (int axis = 0; hold && axis < 3; axis++) {
        hold = agrees(facts->local_size[axis], range->local[axis]) &&
               agrees(facts->global_size[axis], range->global[axis]);
    }
    for (unsigned i = code_format_count(facts); hold && i-- > 0;)
        hold = format_holds(facts->formats[i], command);
    return hold && !broken_words(facts, command);
}

/* Unknown words are zero, so that equal facts are equal bytes. */
static void drop_words(CodeFacts *facts, uint64_t words) {
    facts->known_words &= ~words;
    for (; words; words &= words - 1) facts->argument_words[__builtin_ctzll(words)] = 0;
}

void facts_narrow(CodeFacts *facts, const Command *command) {
    const Range *range = &command->launch.range;
    facts->flags &= command->launch.facts;
    if (facts->work_dim != range->dimensions) facts->work_dim = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (facts->local_size[axis] != range->local[axis]) facts->local_size[axis] = 0;
        if (facts->global_size[axis] != range->global[axis]) facts->global_size[axis] = 0;
    }
    drop_words(facts, broken_words(facts, command));
    keep_formats(facts, facts, command);
}

void facts_drop_values(CodeFacts *facts) {
    memset(facts->global_size, 0, sizeof facts->global_size);
    drop_words(facts, facts->known_words);
}
