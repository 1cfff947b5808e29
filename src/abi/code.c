#include "abi/code.h"

#include "abi/isa.h"

#include <stdio.h>
#include <strings.h>

static const char *const tier_names[TIER_COUNT] = {
    [TIER_ONE_LANE] = "one-lane", [TIER_QUICK] = "quick", [TIER_TUNED] = "tuned"};

const char *tier_name(Tier tier) { return tier_names[tier]; }

Tier tier_from_name(const char *name) {
    Tier tier = 0;
    while (tier < TIER_COUNT && strcasecmp(name, tier_names[tier]) != 0) tier++;
    return tier;
}

char *code_describe(const CodeInfo *code, uint32_t isa, char text[CODE_DESCRIPTION_SIZE]) {
    char pack[64] = "one lane";
    if (isa_is_ptx(isa) && code->groups_abreast > 1)
        snprintf(pack, sizeof pack, "%u work-groups abreast, %u deep", code->groups_abreast,
                 code->rows);
    else if (isa_is_ptx(isa))
        snprintf(pack, sizeof pack, "%u work-item%s a thread", code->rows,
                 code->rows == 1 ? "" : "s");
    else if (code->lanes * code->parts * code->rows > 1)
        snprintf(pack, sizeof pack, "pack of %u x %u (%u lanes a register)",
                 code->lanes * code->parts, code->rows, code->lanes);
    snprintf(text, CODE_DESCRIPTION_SIZE, "%s, %s%s", pack, isa_name(isa),
             code->crosses_groups ? ", across work-groups" : "");
    return text;
}
