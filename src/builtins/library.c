/* Defines builtin_library as the bytes of the file that the packer wrote. */
#include "builtins/library.h"

__asm__(".pushsection .rodata\n"
        ".balign 8\n"
        ".globl builtin_library\n"
        ".hidden builtin_library\n"
        "builtin_library: .incbin \"" LIBRARY_PATH "\"\n"
        ".popsection");
