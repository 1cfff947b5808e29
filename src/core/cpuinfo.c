#include "core/cpuinfo.h"

#include "core/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ARM = 0x41, FUJITSU = 0x46, HISILICON = 0x48, QUALCOMM = 0x51, AMPERE = 0xc0 };

/* On AArch64 Linux gives no name, only the numbers of a core's maker and design. */
static const struct {
    unsigned implementer, part;
    const char *name;
} designs[] = {
    {ARM, 0xd03, "Cortex-A53"},   {ARM, 0xd05, "Cortex-A55"},        {ARM, 0xd07, "Cortex-A57"},
    {ARM, 0xd08, "Cortex-A72"},   {ARM, 0xd09, "Cortex-A73"},        {ARM, 0xd0b, "Cortex-A76"},
    {ARM, 0xd0c, "Neoverse N1"},  {ARM, 0xd40, "Neoverse V1"},       {ARM, 0xd41, "Cortex-A78"},
    {ARM, 0xd42, "Cortex-A78AE"}, {ARM, 0xd46, "Cortex-A510"},       {ARM, 0xd49, "Neoverse N2"},
    {ARM, 0xd4f, "Neoverse V2"},  {ARM, 0xd80, "Cortex-A520"},       {ARM, 0xd81, "Cortex-A720"},
    {ARM, 0xd84, "Neoverse V3"},  {ARM, 0xd87, "Cortex-A725"},       {ARM, 0xd8e, "Neoverse N3"},
    {FUJITSU, 0x001, "A64FX"},    {HISILICON, 0xd01, "Kunpeng 920"}, {QUALCOMM, 0x001, "Oryon"},
    {AMPERE, 0xac3, "AmpereOne"}};

const char *cpuinfo_value(const char *text, const char *key) {
    const char *line = strstr(text, key);
    const char *colon = line ? strchr(line, ':') : NULL;
    return colon ? colon + 1 + strspn(colon + 1, " ") : "";
}

static void name_design(unsigned implementer, unsigned part, char *name, size_t capacity) {
    (void)snprintf(name, capacity, "AArch64 CPU (implementer 0x%02x, part 0x%03x)", implementer,
                   part);
    for (size_t i = 0; i < COUNT_OF(designs); i++)
        if (designs[i].implementer == implementer && designs[i].part == part)
            (void)snprintf(name, capacity, "%s", designs[i].name);
}

void cpuinfo_name(const char *text, char *name, size_t capacity) {
    const char *model = cpuinfo_value(text, "model name");
    int length = (int)strcspn(model, "\n");
    while (length && model[length - 1] == ' ') length--;
    unsigned implementer = strtoul(cpuinfo_value(text, "CPU implementer"), NULL, 16);
    unsigned part = strtoul(cpuinfo_value(text, "CPU part"), NULL, 16);

    if (implementer)
        name_design(implementer, part, name, capacity);
    else if (length)
        (void)snprintf(name, capacity, "%.*s", length, model);
    else
        (void)snprintf(name, capacity, "CPU");
}
