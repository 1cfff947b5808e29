/* The linker takes this only for a program that has no main() of its own. */
#include "support/registry.h"

int main(void) { return registry_run("*", fixture_open, fixture_close) != 0; }
