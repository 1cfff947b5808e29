/* What one variant of a kernel's machine code may assume, and what it then needs.
 *
 * Both structures have no pointers and no padding, so they can be compared, hashed and sent as
 * bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Tier {
    TIER_ONE_LANE, /* The reference: one work-item at a time. */
    TIER_QUICK,    /* One register wide and soon compiled. */
    TIER_TUNED,    /* Packs as large as the registers allow. */
    TIER_COUNT,
} Tier;

const char *tier_name(Tier tier);
/* Looks up a name in any letter case; TIER_COUNT if there is none. */
Tier tier_from_name(const char *name);

/* How the tuned tier runs the regions about which its estimates are in doubt. */
typedef enum Approach {
    APPROACH_AS_ESTIMATED,
    APPROACH_PLAIN_GATHERS,
    APPROACH_ONE_LANE,
    APPROACH_WIDE,
    APPROACH_ONE_REGISTER,
} Approach;

/* Bounds of a small launch, in which 32-bit index arithmetic cannot wrap unnoticed. */
#define SMALL_LAUNCH_MAX_ID (UINT64_C(1) << 30)
#define SMALL_LAUNCH_MAX_BYTES ((UINT64_C(1) << 31) - (UINT64_C(1) << 20))

enum {
    /* Every global id is below SMALL_LAUNCH_MAX_ID, and every buffer, image and SVM argument lies
     * in an allocation known to be at most SMALL_LAUNCH_MAX_BYTES long. */
    FACT_SMALL_LAUNCH = 1 << 0,
    FACT_ZERO_OFFSET = 1 << 1,
    FACT_UNIFORM_GROUPS = 1 << 2,
    /* No buffer, image or SVM argument overlaps another. */
    FACT_DISTINCT_BUFFERS = 1 << 3,
    /* The launch is in checked mode (see check.h). */
    FACT_CHECKED = 1 << 4,
    /* Besides, it was given no memory that may hold pointers to other memory. */
    FACT_CONFINED = 1 << 5,
    /* A debugger may look on. The worker adds this for programs built with -g. */
    FACT_DEBUGGED = 1 << 6,
    /* On a GPU: work-groups have at most SMALL_BLOCK_SIZE work-items. */
    FACT_SMALL_GROUPS = 1 << 7,
    /* On a GPU: local pointer arguments take at most SMALL_LOCAL_ARGUMENTS bytes. */
    FACT_SMALL_LOCAL_ARGUMENTS = 1 << 8,
    /* The worker adds this for programs built with -cl-fp32-correctly-rounded-divide-sqrt. */
    FACT_ROUNDED_DIVISION = 1 << 9,
    /* On a CPU: there are so few work-items that packs would leave cores idle. */
    FACT_FEW_ITEMS = 1 << 10,
};

enum { KNOWN_ARGUMENT_WORDS = 64, KNOWN_FORMAT_WORDS = 64 };

/* An image's channel order or type, or a sampler, by its place among the argument block's words. */
typedef struct FormatWord {
    uint16_t index, value;
} FormatWord;

/* Zero means unknown throughout. */
typedef struct CodeFacts {
    uint32_t isa;  /* An Isa. */
    uint32_t tier; /* A Tier. */
    uint32_t flags;
    uint8_t work_dim;
    uint8_t approach; /* An Approach. */
    uint16_t cores;   /* On a CPU, how many the packs must keep busy. Only speed depends on it. */
    uint64_t local_size[3];
    uint64_t global_size[3];
    /* Bit i says that the i-th 32-bit word of the argument block is `argument_words[i]`. Addresses
     * are never known. */
    uint64_t known_words;
    uint32_t argument_words[KNOWN_ARGUMENT_WORDS];
    /* Up to the first value of zero. Code for all formats is many times as large, so these are
     * known in every tier, and wherever they lie in the block. */
    FormatWord formats[KNOWN_FORMAT_WORDS];
} CodeFacts;

static inline unsigned code_format_count(const CodeFacts *facts) {
    unsigned count = 0;
    while (count < KNOWN_FORMAT_WORDS && facts->formats[count].value) count++;
    return count;
}

/* Sets of arguments, by index: buffers that the code only adds to, and never reads. */
typedef struct Sums {
    uint64_t of_ints, of_longs;
} Sums;

typedef struct CodeInfo {
    /* Work-items that run at once: `lanes` a register, `parts` registers along x, `rows`
     * along y. */
    uint32_t lanes, parts, rows;
    /* The kernel cannot observe its work-group, so tiles may have any size. They are fastest when
     * long in x and made of whole packs. */
    uint16_t crosses_groups;
    /* This axis has changed places with x in all of the above. */
    uint16_t lane_axis;
    uint64_t scratch_fixed, scratch_per_item;
    uint64_t stack_size;
    Sums sums;
    uint32_t rivals;        /* The other approaches that would give other code, as a set. */
    uint32_t only_computes; /* Quick code whose loops keep the vector units busy already. */
    /* On a GPU, a block runs this many work-groups along each axis: `groups_abreast` on threads of
     * their own, times `rows` in step. It is a row of `block_threads`, or if 0 shaped as
     * a group. */
    uint32_t block_groups[3];
    uint16_t groups_abreast, block_threads;
} CodeInfo;

enum { CODE_DESCRIPTION_SIZE = 128 };

/* Writes the pack's shape in words, and returns `text`. */
char *code_describe(const CodeInfo *code, uint32_t isa, char text[CODE_DESCRIPTION_SIZE]);

/* The axis of the range along which the code's x, y or z runs, and the other way round. */
static inline unsigned code_axis(unsigned lane_axis, unsigned axis) {
    return axis == 0 ? lane_axis : axis == lane_axis ? 0 : axis;
}

/* Rows of work-items are padded to whole registers of at most this many lanes. */
enum { MAX_LANES = 64 };

/* The scratch memory that a thread needs for tiles of this size. */
static inline uint64_t code_scratch_size(const CodeInfo *code, const uint64_t tile_size[3]) {
    if (code->crosses_groups) return code->scratch_fixed;
    uint64_t width = tile_size[code->lane_axis];
    uint64_t rows = tile_size[0] * tile_size[1] * tile_size[2] / width;
    uint64_t items =
        (width + code->lanes - 1) / code->lanes * code->lanes * rows + 2 * (uint64_t)MAX_LANES;
    return code->scratch_fixed + code->scratch_per_item * items;
}
