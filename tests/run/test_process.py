"""`sorrel run` is transparent: to arguments, streams, exit statuses and signals."""

import os
import pty
import select
import signal
import sys

from programs import BUILD, SORREL, ProgramTest

WORKLOAD = BUILD / "tests/workload"
MODES: list[list[str]] = [[], ["--stats"]]

COUNT_INTERRUPTS = """
import signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
print(flush=True)
signal.sigwait([signal.SIGINT])
raise SystemExit(2 if signal.sigtimedwait([signal.SIGINT], 0.3) else 1)
"""


class Process(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment["TMPDIR"] = str(self.folder)

    def sorrel_run(self, *words, **options):
        return self.run_program(SORREL, "run", *words, **options)

    def test_sorrel_is_the_one_platform(self):
        self.environment["OCL_ICD_FILENAMES"] = "another.so"
        self.assertEqual(self.sorrel_run("clinfo", "--list").stdout.count("Platform #"), 1)
        info = self.sorrel_run(SORREL, "info", "--get", "CL_PLATFORM_NAME")
        self.assertEqual((info.stdout, info.stderr), ("Sorrel\n", ""))

    def test_arguments_streams_and_status_pass(self):
        script = 'cat; printf "[%s]" "$@"; exit 7'
        words = ["sh", "-c", script, "sh", "--help", "--", "", "a b", "--stats"]
        for options in [*MODES, ["--stats", "--"]]:
            result = self.sorrel_run(*options, *words, input="in", status=7)
            self.assertEqual(result.stdout, "in[--help][--][][a b][--stats]")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_program_inherits_what_it_would_have(self):
        script = "grep -E '^Sig(Blk|Ign)' /proc/self/status; ls /proc/self/fd"
        start = ["env", "--ignore-signal=CHLD,INT", "--block-signal=USR1"]
        alone = self.run_program(*start, "bash", "-c", script)
        traced = self.run_program(*start, SORREL, "run", "--trace=t", "bash", "-c", script)
        self.assertEqual(traced.stdout, alone.stdout)

    def test_signals_pass_both_ways(self):
        for options in MODES:
            for number in signal.SIGTERM, signal.SIGINT, signal.SIGUSR1, signal.SIGKILL:
                process = self.start_program(SORREL, "run", *options, WORKLOAD, "pause")
                child = os.pidfd_open(int(process.stdout.readline()))
                self.addCleanup(os.close, child)
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
                self.assertTrue(select.select([child], [], [], 60)[0])

    def test_ctrl_c_arrives_once(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        command = [SORREL, "run", "--stats", sys.executable, "-c", COUNT_INTERRUPTS]
        process = self.start_program("setsid", "--ctty", *command, stdin=terminal)
        process.stdout.readline()
        os.write(keyboard, b"\x03")
        self.assertEqual(process.wait(), 1)

    def test_check_finds_an_overrun(self):
        report = self.sorrel_run("--check", WORKLOAD, "overrun", status=1).stderr
        self.assertIn("<source>:1: kernel 'count'", report)

    def test_mistaken_settings_are_named_once_and_ignored(self):
        mistakes = {
            "SORREL_DEVICES": "cpu,cuda",
            "SORREL_THREADS": "-1",
            "SORREL_ISA": "avx",
            "SORREL_TIER": "x" * 100,
            "SORREL_CHECK": "all",
            "SORREL_CACHE_MIB": "2G",
            "SORREL_COMPILE_SECONDS": "1m",
        }
        self.environment |= mistakes
        lines = self.sorrel_run(WORKLOAD, "launch=1", "launch=2").stderr.splitlines()
        self.assertCountEqual([line.split()[1] for line in lines], mistakes)

    def test_settings_may_come_from_a_file_with_windows_line_ends(self):
        self.environment |= {
            "SORREL_DEVICES": "CPU\r",
            "SORREL_THREADS": " 5\r",
            "SORREL_ISA": "\r",
        }
        info = self.sorrel_run(SORREL, "info", "--get", "CL_DEVICE_MAX_COMPUTE_UNITS")
        self.assertEqual(info.stdout, "5\n")
        self.environment["SORREL_CHECK"] = "Off\r"
        self.sorrel_run(WORKLOAD, "overrun", status=-signal.SIGSEGV)

    def test_mistakes_are_named_and_lose_nothing(self):
        (self.folder / "mine").write_text("kept")
        (self.folder / "solver").write_text("kept")
        (self.folder / "solver").chmod(0o700)
        mistakes: list[tuple[list, int, str]] = [
            ([], 125, "name a program"),
            (["--stat", "true"], 125, "--stat"),
            (["--trace", "--", "true"], 125, "name of a file"),
            (["--trace", "absent/t.json", "true"], 125, "absent/t.json: No such file"),
            (["--trace", "/dev/full", "true"], 125, "No space left"),
            (["--trace", "mine", "./mine"], 126, "Permission denied"),
            (["--trace", "mine", "\x1b[2J"], 127, "\\x1b[2J: No such file"),
            (["--trace", "./solver", "test"], 125, "./solver is a program"),
            (["--trace", "t", SORREL, "run", "--trace", "t", "true"], 125, "another run"),
        ]
        for words, status, reason in mistakes:
            self.assertIn(reason, self.sorrel_run(*words, status=status).stderr)
        for name in "mine", "solver":
            self.assertEqual((self.folder / name).read_text(), "kept")
