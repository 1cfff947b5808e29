/* The registry's entries of some kinds, in the three forms that queries have for them. */
#pragma once

#include "abi/extensions.h"
#include "api/info.h"

cl_int info_capability_words(InfoRequest request, CapabilityKind kinds);
cl_int info_capability_versions(InfoRequest request, CapabilityKind kinds);
cl_int info_capability_pointers(InfoRequest request, CapabilityKind kinds);
