"""Ranks of Open MPI on this machine: their results, their cores and the cache that they share."""

import contextlib
import os
import platform
import signal
import unittest
from pathlib import Path

from programs import BUILD, SORREL, ProgramTest

HALO = BUILD / "example-halo-exchange"
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--use-hwthread-cpus"]
SHARED_MEMORY_ONLY = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_plm": "isolated",
}


def workers_of(rank):
    """A worker is not its application's child, but both have the file of its errors open."""
    held = {f.stat().st_ino for f in Path(f"/proc/{rank}/fd").iterdir() if is_worker_file(f)}
    for errors in Path("/proc").glob("[0-9]*/fd/2"):
        with contextlib.suppress(OSError):
            if is_worker_file(errors) and errors.stat().st_ino in held:
                yield errors.parts[2]


def is_worker_file(descriptor):
    return "memfd:sorrel-compiler" in os.readlink(descriptor)


class Ranks(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment |= SHARED_MEMORY_ONLY | {"TMPDIR": str(self.folder)}

    def exchange(self, *ranks):
        result = self.run_program(SORREL, "run", "--stats", *MPIRUN, *ranks)
        self.assertIn(" 0 of 1024000 points differ", result.stdout)
        return result

    def test_uneven_strips_agree_with_one_rank_and_fill_one_cache(self):
        self.environment["SORREL_TIER"] = "tuned"
        self.assertIn("3 processes used Sorrel", self.exchange("-n", "3", HALO).stderr)
        self.assertRegex(self.exchange("-n", "3", HALO).stderr, r" 3 .* diffuse: cached\n")

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "this needs two cores")
    def test_threads_and_compilers_stay_on_their_ranks_cores(self):
        self.environment["SORREL_CACHE_MIB"] = "0"
        steps = [BUILD / "tests/workload", "parallel", "pause"]
        job = self.start_program(SORREL, "run", *MPIRUN, "-n", "2", "--bind-to", "hwthread", *steps)
        self.addCleanup(job.wait)
        self.addCleanup(job.send_signal, signal.SIGTERM)
        bindings = []
        for rank in [int(job.stdout.readline()) for _ in range(2)]:
            bindings.append(os.sched_getaffinity(rank))
            threads = [int(task.name) for task in Path(f"/proc/{rank}/task").iterdir()]
            workers = [int(worker) for worker in workers_of(rank)]
            self.assertGreater(len(threads), 1)
            self.assertTrue(workers)
            for task in threads + workers:
                with contextlib.suppress(ProcessLookupError):
                    self.assertEqual(os.sched_getaffinity(task), bindings[-1])
        self.assertTrue(bindings[0].isdisjoint(bindings[1]))

    def test_rank_has_a_compute_unit_for_each_of_its_cores(self):
        output = self.exchange("-n", "2", "--bind-to", "hwthread:overload-allowed", HALO).stdout
        self.assertEqual(output.count("compute units: 1\n"), 2)

    @unittest.skipIf(platform.machine() != "x86_64", "the emulated processors are x86's")
    def test_older_processors_share_the_cache_but_not_its_newer_code(self):
        self.environment["SORREL_TIER"] = "quick"
        self.exchange("-n", "1", HALO)
        ranks = ["-n", "1", HALO]
        for model in "Nehalem", "Haswell":
            ranks += [":", "-n", "1", "qemu-x86_64", "-cpu", model, HALO]
        stats = self.exchange(*ranks).stderr
        self.assertRegex(stats, r" 3 .* diffuse: cached\n")
        for isa in "sse2", "avx2":
            self.assertRegex(stats, f"diffuse: quick, pack .*, {isa}")
