/* What the machine offers this process. */
#pragma once

#include <sched.h>
#include <stdint.h>

enum { MAX_CORES = CPU_SETSIZE };

typedef struct Host {
    char processor_name[64];
    uint32_t pci_vendor; /* 0 if unknown. */
    uint32_t megahertz;
    cpu_set_t affinity; /* Empty if unknown. */
    uint32_t cores;     /* Within the affinity and the cgroup's quota, or SORREL_THREADS. */
    uint64_t memory;    /* Within the cgroup's limit. */
    uint64_t cache_size;
} Host;

/* Found out once, without a thread or a process. */
const Host *host(void);
