#include "core/host.h"

#include "abi/settings.h"
#include "core/cpuinfo.h"
#include "core/numbers.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NO_LIMIT UINT64_MAX

static Host facts;

/* The start of a file, or nothing if it cannot be read. */
static char *read_text(const char *path, char *text, size_t capacity) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, capacity - 1);
    if (file >= 0) close(file);
    text[MAX(length, 0)] = '\0';
    return text;
}

/* The positive number that is a file's word at `position`. Cgroups write "max" or -1 for none. */
static uint64_t read_number(const char *folder, const char *name, int position) {
    char path[PATH_MAX + 64];
    char text[64];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    char *word = read_text(path, text, sizeof text);
    while (position-- > 0) word = strchrnul(word + (*word != '\0'), ' ');
    long long number = strtoll(word, NULL, 10);
    return number > 0 ? (uint64_t)number : NO_LIMIT;
}

static uint64_t cores_of_quota(uint64_t quota, uint64_t period) {
    return quota == NO_LIMIT || period == NO_LIMIT ? NO_LIMIT : divide_up(quota, period);
}

static void limit_by_unified(const char *folder) {
    uint64_t cores =
        cores_of_quota(read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1));
    uint64_t memory = read_number(folder, "memory.max", 0);
    facts.cores = MIN(facts.cores, cores);
    facts.memory = MIN(facts.memory, memory);
}

static void limit_by_cpu(const char *folder) {
    uint64_t cores = cores_of_quota(read_number(folder, "cpu.cfs_quota_us", 0),
                                    read_number(folder, "cpu.cfs_period_us", 0));
    facts.cores = MIN(facts.cores, cores);
}

static void limit_by_memory(const char *folder) {
    uint64_t memory = read_number(folder, "memory.limit_in_bytes", 0);
    facts.memory = MIN(facts.memory, memory);
}

/* The limits of every ancestor hold too, and in a container only the root may be visible. */
static void limit_by_ancestors(const char *controllers, const char *group,
                               void (*limit)(const char *folder)) {
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "/sys/fs/cgroup/%s", controllers);
    char *root_end = strchr(folder, '\0');
    if (strcmp(group, "/") != 0)
        (void)snprintf(root_end, folder + sizeof folder - root_end, "%s", group);
    for (char *end = strchr(root_end, '\0'); end; end = strrchr(root_end, '/')) {
        *end = '\0';
        limit(folder);
    }
}

/* A line is "number:controllers:group", and names no controller for cgroup v2. */
static void limit_by_cgroups(void) {
    char text[4096];
    char *rest = read_text("/proc/self/cgroup", text, sizeof text);
    for (char *group; (group = strsep(&rest, "\n"));) {
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (!group) continue;
        if (!*controllers) limit_by_ancestors(controllers, group, limit_by_unified);
        if (strcmp(controllers, "memory") == 0)
            limit_by_ancestors(controllers, group, limit_by_memory);
        if (strcmp(controllers, "cpu") == 0 || strncmp(controllers, "cpu,", 4) == 0)
            limit_by_ancestors(controllers, group, limit_by_cpu);
    }
}

static void describe_processor(void) {
    char text[1536]; /* On AArch64 the list of features comes before the design. */
    read_text("/proc/cpuinfo", text, sizeof text);
    cpuinfo_name(text, facts.processor_name, sizeof facts.processor_name);

    if (strstr(text, "GenuineIntel")) facts.pci_vendor = 0x8086;
    if (strstr(text, "AuthenticAMD")) facts.pci_vendor = 0x1022;

    /* Virtual machines have no cpufreq. Clients divide by the clock, so it is never 0. */
    uint64_t kilohertz = read_number("/sys/devices/system/cpu/cpu0/cpufreq", "cpuinfo_max_freq", 0);
    uint64_t megahertz = kilohertz != NO_LIMIT ? kilohertz / 1000
                                               : strtoul(cpuinfo_value(text, "cpu MHz"), NULL, 10);
    facts.megahertz = MAX(megahertz, 1);
}

/* In KiB, with the outermost cache last. sysconf() gives the sum over a whole package instead. */
static void find_cache_size(void) {
    for (int index = 0;; index++) {
        char name[32];
        (void)snprintf(name, sizeof name, "index%d/size", index);
        uint64_t size = read_number("/sys/devices/system/cpu/cpu0/cache", name, 0);
        if (size == NO_LIMIT) return;
        facts.cache_size = size << 10;
    }
}

static void discover(void) {
    describe_processor();
    find_cache_size();
    facts.memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);

    /* The main thread's, since the caller may be one that the application has pinned. */
    bool known = sched_getaffinity(getpid(), sizeof facts.affinity, &facts.affinity) == 0;
    facts.cores = known ? CPU_COUNT(&facts.affinity) : sysconf(_SC_NPROCESSORS_ONLN);
    limit_by_cgroups();

    uint32_t threads = setting_number(SETTING_THREADS, 0);
    facts.cores = MIN(threads ? threads : facts.cores, MAX_CORES);
}

const Host *host(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, discover);
    return &facts;
}
