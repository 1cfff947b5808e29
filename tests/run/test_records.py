"""What `sorrel run --stats` and `--trace` say."""

import itertools
import json
import os
import signal
import time
from collections import Counter, defaultdict
from decimal import Decimal

from programs import BUILD, SORREL, ProgramTest

WORKLOAD = BUILD / "tests/workload"


class Records(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment |= {"SORREL_TIER": "quick", "TMPDIR": str(self.folder)}

    def observe(self, *command, status=0):
        """Returns the statistics and the trace's spans, each with the name of its track."""
        options = ["--stats", "--trace", "trace.json", "--"]
        stats = self.run_program(SORREL, "run", *options, *command, status=status).stderr
        text = (self.folder / "trace.json").read_text(encoding="utf-8")
        events = json.loads(text, parse_float=Decimal)["traceEvents"]
        names = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        spans = [e | {"track": names[e["tid"]]} for e in events if e["ph"] != "M"]
        spans.sort(key=lambda span: span["ts"])

        # Perfetto drops a span that overlaps another on its track.
        tracks = defaultdict(list)
        for span in spans:
            tracks[span["pid"], span["tid"]].append(span)
        for track in tracks.values():
            for first, second in itertools.pairwise(track):
                self.assertLessEqual(first["ts"] + first["dur"], second["ts"])
        return stats, spans

    def test_queue_shows_its_commands_in_order(self):
        stats, spans = self.observe(WORKLOAD, "launch=2")
        queued = [span for span in spans if span["track"].startswith("Queue 1 on ")]
        self.assertEqual([s["name"] for s in queued], ["write", "fill", "count", "count", "read"])
        self.assertEqual(queued[0]["args"]["bytes"], 256)
        self.assertEqual((queued[2]["args"]["global"], queued[2]["args"]["local"]), ("64", "16"))
        self.assertRegex(stats, r" 2 .* count: quick, (pack of \d+ x 1|1 work-item a thread)")
        self.assertRegex(stats, r" 4 .* Transfers: ")

    def test_few_work_items_are_not_packed_onto_fewer_cores(self):
        del self.environment["SORREL_TIER"]
        for threads, shape in ("16", "pack of"), ("17", "one lane"):
            self.environment |= {"SORREL_DEVICES": "cpu", "SORREL_THREADS": threads}
            stats, _ = self.observe(WORKLOAD, "launch=1")
            self.assertIn(f"count: quick, {shape}", stats)

    def test_builds_tell_a_warm_cache_from_a_cold_one(self):
        for details in ["", "quick"], ["cached", "quick, cached"]:
            _, spans = self.observe(WORKLOAD, "launch=1")
            builds = [span for span in spans if span["cat"] in ("build", "code")]
            self.assertEqual([span["args"]["detail"] for span in builds], details)
            self.assertEqual({span["name"] for span in builds}, {"count"})

    def test_failed_build_is_listed(self):
        stats, _ = self.observe(WORKLOAD, "name=1", "launch=1", status=1)
        self.assertIn("(program): failed", stats)

    def test_out_of_order_queue_has_a_track_for_each_thread(self):
        _, spans = self.observe(WORKLOAD, "parallel")
        tracks = [span["track"] for span in spans if span["cat"] == "kernel"]
        self.assertEqual(len(tracks), 16)
        self.assertTrue(all(track.startswith("Queue 2 ") for track in tracks))

    def test_forked_and_spawned_children_are_counted(self):
        self.environment["SORREL_DEVICES"] = "cpu"
        script = '"$0" launch=1 fork launch=2 & "$0" launch=4; wait'
        stats, spans = self.observe("sh", "-c", script, WORKLOAD)
        launches = Counter(span["pid"] for span in spans if span["cat"] == "kernel")
        self.assertEqual(sorted(launches.values()), [2, 3, 4])
        self.assertIn("3 processes", stats)

    def test_crash_keeps_all_and_names_its_kernel(self):
        self.environment["SORREL_DEVICES"] = "cpu"
        steps = ["launch=3", "name=wild", "overrun"]
        stats, spans = self.observe(WORKLOAD, *steps, status=-signal.SIGSEGV)
        self.assertRegex(stats, r" 3 .* count: quick")
        self.assertIn("wild: did not end", stats)
        self.assertEqual((spans[-1]["name"], spans[-1]["ph"]), ("wild", "B"))

    def test_odd_names_stay_text(self):
        program = self.folder / os.fsdecode(b'a"\\\n\xff')
        program.symlink_to(WORKLOAD)
        names = ["größe_$数", "x" * 5000]
        steps = [step for name in names for step in (f"name={name}", "launch=1")]
        stats, spans = self.observe(program, *steps)
        kernels = [span["name"] for span in spans if span["cat"] == "kernel"]
        self.assertEqual(kernels, [name[:4096] for name in names])
        self.assertIn("größe_$数: quick", stats)

    def test_million_launches_are_counted_in_little_space_and_survive_a_kill(self):
        process = self.start_program(SORREL, "run", "--stats", WORKLOAD, "launch=1000000", "pause")
        child = int(process.stdout.readline())
        while len(list(self.folder.glob("sorrel-*/*"))) > 1:
            time.sleep(0.05)
        os.kill(child, signal.SIGKILL)
        self.assertRegex(process.communicate()[1], r" 1000000 .* Kernels\n")
        self.assertEqual(process.returncode, -signal.SIGKILL)

    def test_lost_records_are_reported(self):
        script = 'trap "" XFSZ; ulimit -f 100; exec "$0" launch=1'
        stats, _ = self.observe("sh", "-c", script, WORKLOAD, status=125)
        self.assertIn("some records are missing", stats)

    def test_lack_of_descriptors_is_reported(self):
        stats, _ = self.observe(WORKLOAD, "starve", "launch=10000", status=125)
        self.assertIn("some records are missing", stats)

    def test_program_without_opencl_gives_an_empty_trace(self):
        stats, spans = self.observe("true")
        self.assertIn("no work", stats)
        self.assertEqual(spans, [])
