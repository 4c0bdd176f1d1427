#!/usr/bin/env python3
"""Attach to running programs: test_attach.py TENURE [FLAG...]"""

import socket
import stat
import subprocess
import sys
import unittest

from session import CTRL_C, DEBUG, PATIENCE_SECONDS, PROMPT, Session, TerminalTest

PROGRAM = """Object subclass: Counter [
    | count |
    initialize [ count := 0 ]
    count [ ^count ]
    tick [ count := count + 1 ]
]
counter := Counter new. running := true.
'ready' displayNl. stdout flush.
[running] whileTrue: [counter tick].
'done' displayNl
"""
PROGRESS = "before := counter count. [counter count > before] whileFalse: [1 milliSecond wait]. #alive"


class AttachTest(TerminalTest):
    def serve(self, *arguments: str) -> None:
        self.write("busy.st", PROGRAM)
        self.program = subprocess.Popen([*self.tenure, *arguments], cwd=self.folder, stdin=subprocess.DEVNULL,
                                        stdout=subprocess.PIPE, text=True, start_new_session=True)
        self.addCleanup(self.program.communicate)
        self.addCleanup(self.program.kill)
        assert self.program.stdout
        self.assertEqual(self.program.stdout.readline(), "ready\n")

    def attach(self, **environment: str) -> Session:
        return self.start("--attach", "s", **environment)

    def ask(self, *arguments: str, text: str = "") -> tuple[int, str, str]:
        run = subprocess.run([*self.tenure, "--attach", "s", *arguments], cwd=self.folder, input=text, text=True,
                             capture_output=True, check=False, timeout=PATIENCE_SECONDS)
        return run.returncode, run.stdout, run.stderr

    def assert_runs_to_its_end(self) -> None:
        self.assertEqual(self.ask("-p", PROGRESS, "-e", "running := false"), (0, "#alive\n", ""))
        self.assertEqual(self.program.communicate(timeout=PATIENCE_SECONDS)[0], "done\n")
        self.assertEqual(self.program.returncode, 0)
        self.assertFalse((self.folder / "s").exists())

    def test_code_from_the_command_line(self) -> None:
        self.assertIn("No such file", self.ask("-p", "1")[2])
        self.serve("-e", "Repl listenOn: 's'", "-e", "Smalltalk fileIn: 'busy.st'")
        self.assertEqual(stat.S_IMODE((self.folder / "s").stat().st_mode), 0o600)
        self.assertEqual(self.ask("-e", "'é' display. stderr << 'x'", "-p", "6 * 7"), (0, "é42\n", "x"))
        self.assertEqual(self.ask(text="counter class printNl"), (0, "Counter\n", ""))
        self.assertIn("Counter", self.ask("-e", ":census mine")[1])
        status, output, errors = self.ask("-e", "nil zork", "-p", "1")
        self.assertEqual((status, output), (1, ""))
        self.assertIn("does not understand #zork", errors)
        self.assert_runs_to_its_end()

    def test_code_can_end_the_program(self) -> None:
        self.serve("--listen", "s", "busy.st")
        self.assertEqual(self.ask("-e", "Smalltalk exit: 3"), (3, "", ""))
        self.assertEqual(self.program.wait(PATIENCE_SECONDS), 3)

    def test_the_whole_prompt(self) -> None:
        self.serve("--listen", "s", "busy.st")
        repl = self.attach(EDITOR="sed -i 's/+ 1/+ 2/'")
        self.assertEqual(repl.ask("counte\t cou\t > 0"), "true")
        self.assertEqual(repl.ask("Transcript show: 'here'. 1"), "here\n1")
        self.assertIn("1 top level", repl.ask("nil zork"))
        self.assertEqual(repl.ask(":path counter"), "counter")
        self.assertRegex(repl.ask(":profile 5 milliSeconds wait"), "too short|Method")
        repl.ask(":edit Counter>>tick", "[y/N] ")
        self.assertEqual(repl.ask("y"), "Wrote busy.st")
        self.assertEqual(repl.ask(":reload"), "Loaded busy.st")
        repl.enter("'looping' displayNl. [] repeat")
        repl.wait_for("looping")
        repl.type(CTRL_C)
        self.assertIn("Interrupted", repl.wait_for(PROMPT))
        self.assertEqual(repl.leave(), 0)
        self.assert_runs_to_its_end()

    def test_debugging_and_a_client_that_dies(self) -> None:
        self.serve("--listen", "s", "busy.st")
        repl = self.attach()
        self.assertIn("main (priority 40) is running at", repl.ask(":processes"))
        self.assertIn("busy.st", repl.ask(":process 1", DEBUG))
        repl.ask(":break Counter>>tick", DEBUG)
        self.assertIn("Breakpoint 1", repl.ask(":continue", DEBUG))
        self.assertEqual(repl.ask("count := -5. self count", DEBUG), "-5")
        self.assertIn("top level", repl.ask(":next", DEBUG))
        repl.process.kill()
        repl = self.attach()
        repl.enter("'looping' displayNl. [] repeat")
        repl.wait_for("looping")
        repl.process.kill()
        with socket.socket(socket.AF_UNIX) as stranger:
            stranger.connect(str(self.folder / "s"))
            stranger.sendall(b"hello\n")
            self.assertEqual(stranger.recv(10), b"")
        self.assert_runs_to_its_end()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
