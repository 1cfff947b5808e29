/* The device's name on processors other than this machine's. */
#include "core/cpuinfo.h"
#include "support/registry.h"

#define AARCH64(implementer, part)                                                             \
    "processor\t: 0\nBogoMIPS\t: 50.00\nFeatures\t: fp asimd\nCPU implementer\t: " implementer \
    "\nCPU architecture: 8\nCPU variant\t: 0x3\nCPU part\t: " part "\nCPU revision\t: 1\n\n"

static void assert_name(const char *text, const char *expected) {
    char name[64];
    cpuinfo_name(text, name, sizeof name);
    assert_string_equal(name, expected);
}

TEST(x86_has_its_model_name) {
    assert_name("model\t\t: 2\nmodel name\t: AMD EPYC 9B45   \nstepping\t: 1\n", "AMD EPYC 9B45");
}

TEST(aarch64_has_the_name_of_its_first_core) {
    assert_name(AARCH64("0x41", "0xd05") AARCH64("0x41", "0xd0b"), "Cortex-A55");
    assert_name(AARCH64("0x46", "0x001"), "A64FX");
    assert_name(AARCH64("0x51", "0x001"), "Oryon");
}

TEST(an_unknown_design_has_its_numbers) {
    assert_name(AARCH64("0x61", "0x022"), "AArch64 CPU (implementer 0x61, part 0x022)");
}

TEST(there_is_a_name_without_proc) { assert_name("", "CPU"); }
