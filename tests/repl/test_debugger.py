#!/usr/bin/env python3
"""Drive the debugger through a pseudo-terminal: test_debugger.py TENURE [FLAG...]"""

import re
import shlex
import signal
import subprocess
import sys
import unittest

from session import CTRL_C, CTRL_D, DEBUG, PATIENCE_SECONDS, Session, TerminalTest

SHOP = """Object subclass: Shop [
    | rate |
    initialize [ rate := 2 ]
    rate [ ^rate ]
    total: items [
        | sum |
        sum := 0.
        self haltIf: Armed.
        items do: [:each | sum := sum + (self priceOf: each)].
        1 to: 2 do: [:i |
            sum := sum + i].
        ^sum * self rate
    ]
    priceOf: n [
        n > 1 ifTrue: [^n * 10].
        ^n
    ]
    guarded: n [
        ^[[self risky: n] ensure: [Log add: #inner]]
            on: ZeroDivide do: [:error | error return: -1]
    ]
    risky: n [
        self haltIf: Armed.
        #(1) do: [:each | n > 0 ifTrue: [^each]].
        ^1 / n
    ]
    scale: n [
        | base near |
        base := 1.
        near := [base + n].
        Log add: [base - n].
        #(1) do: [:each | self haltIf: Armed. Log add: base * n].
        ^{base. n. near value. Log removeFirst value. Log removeLast}
    ]
    broken: n [ ^(self tax: n) + 1 ]
    warm: count [
        [1 to: count do: [:i | self total: #(1 2); guarded: (i rem: 2); broken: i. Log removeAll. self scale: i]]
            on: Halt , MessageNotUnderstood do: [:exception | exception resume: 0]
    ]
]
Armed := true.
Log := OrderedCollection new.
shop := Shop new.
"""


def place(shown: str) -> str:
    """Where a stop stands, as its line's number and the word that is marked."""
    found = re.search(r"^> *(\d+) .*\n *\^", shown, re.MULTILINE)
    assert found, shown
    line, marks = found[0].split("\n")
    return found[1] + " " + re.split(r"[ .\])]", line[len(marks) - 1:])[0]


class DebuggerCase(TerminalTest):
    flags, warming = ["--no-jit"], 1

    def stop_in(self, code: str, *options: str, **environment: str) -> Session:
        """Runs the code after SHOP, whose methods have been warmed, up to its first stop."""
        self.write("shop.st", f"{SHOP}shop warm: {self.warming}.\n{code}")
        session = self.launch([*self.tenure, *self.flags, *options, "shop.st"], **environment)
        self.stop = session.wait_for(DEBUG)
        return session

    def expect(self, session: Session, *steps: tuple[str, str]) -> None:
        for command, expected in steps:
            self.assertEqual((command, place(session.ask(command, DEBUG))), (command, expected))

    def finish(self, session: Session, output: str, status: int = 0) -> None:
        session.enter(":continue")
        session.wait_for(output)
        self.assertEqual(session.status(), status)


class InterpretedFramesTest(DebuggerCase):
    def test_step_goes_through_blocks_and_over_the_library(self) -> None:
        run = self.stop_in("(shop total: #(2)) printNl")
        self.assertEqual(place(self.stop), "8 haltIf:")
        self.expect(run, (":step", "9 do:"), ("", "9 priceOf:"), (":s", "15 >"), ("", "15 *"), ("", "9 +"),
                    ("", "10 to:"), ("", "11 +"), ("", "11 +"), ("", "12 rate"), ("", "4 rate"), ("", "12 *"),
                    ("", "45 printNl"))
        self.finish(run, "46")

    def test_an_error_in_a_root_class_opens_the_debugger(self) -> None:
        run = self.stop_in("nil subclass: Root [ fail: n [ Error signal ] ]\nRoot basicNew fail: 0", "--debug")
        self.assertIn("Root>>fail:", run.ask(":where", DEBUG))
        self.assertIn("  n: 0\n  self: a Root", run.ask(":frame 1", DEBUG))
        self.assertEqual(run.ask("n + 1", DEBUG), "1")

    def test_next_finish_and_into(self) -> None:
        run = self.stop_in("(shop total: #(1 2)) printNl.\n'end' displayNl")
        self.expect(run, (":next", "9 do:"))
        self.assertIn("SequenceableCollection)>>do:", run.ask(":into", DEBUG))
        self.expect(run, (":finish", "10 to:"), (":n", "12 rate"), (":step", "4 rate"))
        self.assertIn("answer: 2", run.ask(":finish", DEBUG))
        self.expect(run, (":next", "45 printNl"), ("", "46 displayNl"))
        run.enter("")
        run.wait_for("end")
        self.assertEqual(run.status(), 0)

    def test_steps_follow_returns_handlers_and_unwind_blocks(self) -> None:
        run = self.stop_in("(shop guarded: 1) printNl.\n(shop guarded: 0) printNl")
        self.expect(run, (":step", "24 do:"), ("", "24 >"), ("", "24 ^each"), ("", "19 add:"), ("", "45 printNl"))
        run.ask(":continue", DEBUG)
        self.expect(run, (":next", "24 do:"), ("", "25 /"), (":step", "20 return:"), ("", "19 add:"),
                    ("", "46 printNl"))
        self.finish(run, "-1")

    def test_frames_can_be_selected_and_listed(self) -> None:
        run = self.stop_in("shop guarded: 1")
        self.assertRegex(run.ask(":where", DEBUG), r"(?s)^>1 Shop>>risky: .*4 Shop>>guarded: .*5 top level")
        self.assertIn("newest", run.ask(":down", DEBUG))
        self.expect(run, (":up", "19 risky:"), (":up", "19 ensure:"), (":down", "19 risky:"),
                    (":frame 5", "45 guarded:"))
        self.assertIn("oldest", run.ask(":up", DEBUG))
        self.assertIn("no frame 9", run.ask(":frame 9", DEBUG))
        self.assertIn("  n: 1\n  self: a Shop\n  rate: 2", run.ask(":frame 1", DEBUG))
        self.assertRegex(run.ask(":list", DEBUG), r"(?s) 22 +risky: n \[.* 26 +\]$")
        self.assertEqual(run.ask(":in 4 n + rate", DEBUG), "3")

    def test_code_assigns_variables(self) -> None:
        run = self.stop_in("(shop total: #(1)) printNl")
        self.assertEqual(run.ask("ite\t := #(2). sum := 100. rate := 3. kept := sum", DEBUG), "100")
        self.assertEqual(run.ask("it + kept + (self price\t1) + items siz\t + rat\t", DEBUG), "205")
        self.assertIn("does not understand #zork", run.ask("sum zork", DEBUG))
        self.assertEqual(run.ask("self halt. Shop new total: #()", DEBUG), "6")
        self.expect(run, (":next", "9 do:"), ("", "10 to:"), (":step", "11 +"))
        self.assertIn("cannot be assigned", run.ask("i := nil", DEBUG))
        self.finish(run, "369")

    def test_code_assigns_temporaries_that_no_statement_has_named_yet(self) -> None:
        run = self.stop_in("[| a b c | nil halt. {a. b} printNl. [b := 0] value. c := 3. {b. c} printNl] value")
        self.assertEqual(run.ask("a := 1. b := 2. c := 9", DEBUG), "9")
        self.assertRegex(run.ask(":frame", DEBUG), r"a: 1\s+b: 2\s+c: 9")
        self.finish(run, "#(1 2)\r\n#(0 3)")

    def test_code_assigns_what_blocks_have_copied(self) -> None:
        run = self.stop_in("(shop scale: 2) printNl")
        run.ask("base := 10. n := 3", DEBUG)
        self.finish(run, "#(10 3 13 7 30)")

    def test_restart_return_and_resume_run_unwind_blocks(self) -> None:
        run = self.stop_in("(shop guarded: 1) printNl. Log printNl")
        self.expect(run, (":restart", "23 haltIf:"))
        self.assertEqual(run.ask("Log size", DEBUG), "0")
        run.ask(":frame 4", DEBUG)
        self.expect(run, (":restart", "20 on:"), (":continue", "23 haltIf:"), (":up", "19 risky:"),
                    (":restart", "19 risky:"), (":continue", "23 haltIf:"), (":return n + 6", "19 add:"))
        self.finish(run, "7\r\nan OrderedCollection(#inner #inner)")
        run = self.stop_in("(shop guarded: 1) printNl")
        self.expect(run, (":frame 3", "19 ensure:"), (":resume 8", "19 add:"))
        self.finish(run, "8")
        run = self.stop_in("(shop broken: 5) printNl", "--debug")
        self.assertIn("cannot be stepped", run.ask(":step", DEBUG))
        self.expect(run, (":resume 41", "35 +"))
        self.finish(run, "42")

    def test_edit_restarts_the_method_and_writes_the_file(self) -> None:
        run = self.stop_in("(shop scale: 2) printNl",
                           EDITOR="sed -i -e 's/base := 1/base := 5/' -e 's/self haltIf: Armed. //'")
        self.assertIn("shop.st no longer matches", run.ask(":edit", "[y/N] "))
        self.assertIn("Shop>>scale: (shop.st:29)", run.ask("y", DEBUG))
        self.assertIn("        base := 5.\n", self.read("shop.st"))
        run.ask("Log removeAll", DEBUG)
        self.finish(run, "#(5 2 7 3 10)")

    def test_define_writes_the_missing_method(self) -> None:
        run = self.stop_in("(shop broken: 5) printNl", "--debug", EDITOR="sed -i s/self/argument1*2/")
        self.assertIn("does not understand #tax:", self.stop)
        self.assertIn("does not inherit", run.ask(":define Point", DEBUG))
        run.ask(":define", "[y/N] ")
        self.assertIn("Shop>>tax:", run.ask("n", DEBUG))
        self.assertNotIn("tax: argument1", self.read("shop.st"))
        self.finish(run, "11")

    def test_breakpoints_hold_in_accessors_and_inlined_blocks(self) -> None:
        run = self.stop_in("Armed := false. nil halt. 1 to: 9 do: [:i | shop total: {i}]. 'end' displayNl")
        for line in ("Shop>>rate", "shop.st:11 if i = 2 and: [sum > 30]", "shop.st:14 if n = 2"):
            self.assertIn(line, run.ask(":break " + line, DEBUG))
        self.assertIn("No loaded method", run.ask(":break shop.st:2", DEBUG))
        self.expect(run, (":continue", "4 rate"), (":c", "15 >"), (":c", "4 rate"))
        run.ask(":clear 1", DEBUG)
        self.assertEqual([line.split()[0] for line in run.ask(":breaks", DEBUG).splitlines()], ["2", "3"])
        self.expect(run, (":c", "11 +"))
        self.assertEqual(run.ask("items", DEBUG), "#(3)")
        run.ask(":clear", DEBUG)
        self.finish(run, "end")

    def test_abort_unwinds_past_handlers(self) -> None:
        run = self.stop_in("[[shop guarded: 1] on: Error do: [0 printNl]] ensure: [Log printNl]. 1 printNl")
        run.enter(":abort")
        self.assertEqual(run.wait_for("an OrderedCollection(#inner)").strip(), "Aborted")
        self.assertEqual(run.status(), 1)

    def test_ctrl_c_stops_a_loop(self) -> None:
        run = self.stop_in("nil halt. spin := true. [spin] whileTrue: [shop priceOf: 2]. 'end' displayNl", "--debug")
        run.enter("'typed' displayNl. [] repeat")
        run.wait_for("typed")
        run.type(CTRL_C)
        self.assertIn("Interrupted", run.wait_for(DEBUG))
        run.ask("Shop compile: 'priceOf: n Armed ifTrue: [Armed := false. ''spinning'' displayNl]'", DEBUG)
        run.enter(":continue")
        run.wait_for("spinning")
        run.type(CTRL_C)
        self.assertIn("top level", run.wait_for(DEBUG) + run.ask(":where", DEBUG))
        run.ask("spin := false", DEBUG)
        self.finish(run, "end")


class OptimizedFramesTest(InterpretedFramesTest):
    """The warming takes the paths through the halts too, so compiled frames are still that when they stop."""

    flags, warming = [], 20000


class OpeningTest(DebuggerCase):
    flags = []

    def test_halt_with_no_terminal_says_where_it_was(self) -> None:
        code = "1 to: 3 do: [:i | i haltOnce; haltIf: [:it | it = 3]; haltIf: #absent]. 'on' displayNl"
        run = subprocess.run([*self.tenure, "--debug", "-e", code], capture_output=True, text=True, check=True,
                             stdin=subprocess.DEVNULL, start_new_session=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(re.findall(r"command line:1:(\d+): Halt", run.stderr), ["21", "31"])
        self.assertEqual(run.stdout, "on\n")

    def test_halt_talks_to_the_terminal_past_pipes(self) -> None:
        self.write("filter.st", "line := stdin nextLine. line halt. line displayNl. stdin nextLine displayNl")
        run = self.launch(["sh", "-c", f"printf 'a\\nb\\n' | {shlex.join(self.tenure)} filter.st >out 2>errors"])
        self.assertEqual(place(run.wait_for(DEBUG)), "1 halt")
        self.assertEqual(run.ask("line := 'c'. line printNl. 1", DEBUG), "'c'\n1")
        run.type(CTRL_D)
        self.assertEqual(run.status(), 0)
        self.assertEqual((self.read("out"), self.read("errors")), ("c\nb\n", ""))

    def test_at_the_repl(self) -> None:
        self.write("shop.st", SHOP)
        repl = self.start("-l", "shop.st")
        self.expect(repl, (":debug shop priceOf: 3", "1 priceOf:"), (":step", "15 >"))
        self.assertEqual(place(repl.ask(":debug self rate", DEBUG)), "2 rate")
        self.assertEqual(repl.ask(":continue", DEBUG), "2")
        self.expect(repl, (":step", "15 *"))
        self.assertEqual(repl.ask(""), "30")
        repl.ask(":break SequenceableCollection>>do:")
        self.assertIn("Breakpoint 1", repl.ask("#(1) do: [:each | each]", DEBUG))
        repl.ask(":clear", DEBUG)
        repl.ask(":continue")
        repl.ask(":break Shop>>rate")
        repl.ask("Shop compile: 'rate ^7'")
        self.assertIn("Breakpoint 1", repl.ask("[shop rate] ensure: [cleaned := true]", DEBUG))
        self.assertEqual(repl.ask(":abort"), "Aborted")
        self.assertEqual(repl.ask("cleaned"), "true")

    def test_an_error_stops_before_anything_unwinds_in_any_process(self) -> None:
        run = self.stop_in("[[1 / 0] ensure: ['unwound' displayNl]] forkNamed: 'worker'. Processor yield", "--debug")
        self.assertIn("worker", self.stop)
        self.assertNotIn("\nunwound", self.stop)
        self.finish(run, "\nunwound", 1)

    def test_a_failing_test_can_be_mended(self) -> None:
        self.write("t.st", "TestCase subclass: T [ testA [ self assert: 1 equals: 2 ] testB [ 1 / 0 ]\n"
                           "testC [ <expectedFailure> 1 / 0 ] testD [ self skip ]\n"
                           "testE [ 'looping' displayNl. [] repeat ] ]")
        run = self.launch([*self.tenure, "--debug", "--test", "t.st"], EDITOR="sed -i s/2/1/")
        self.assertEqual(place(run.wait_for(DEBUG)), "1 assert:")
        run.ask(":edit", "[y/N] ")
        run.ask("n", DEBUG)
        self.assertIn("ZeroDivide", run.ask(":continue", DEBUG))
        run.enter(":abort")
        run.wait_for("looping\r\n")
        run.type(CTRL_C)
        self.assertIn("T>>testE", run.wait_for(DEBUG))
        run.enter(":return")
        run.wait_for("2 passed, 1 failed")
        self.assertEqual(run.status(), 1)

    def test_a_process_can_be_chosen(self) -> None:
        run = self.stop_in("queue := SharedQueue new. [| n | n := 1. queue next. n printNl] forkNamed: 'reader'.\n"
                           "Processor yield. nil halt. queue nextPut: 0. Processor yield")
        self.assertRegex(run.ask(":processes", DEBUG), r"1 main .*\n +2 reader .* waits in SharedQueue>>next, at .*:45")
        self.assertEqual(place(run.ask(":process 2", DEBUG)), "45 next")
        run.ask("n := 99", DEBUG)
        self.expect(run, (":process 1", "46 halt"), (":process 2", "45 next"), (":continue", "46 halt"))
        self.finish(run, "99")

    def test_processes_that_wait_at_a_breakpoint_go_on_once_it_is_cleared(self) -> None:
        run = self.stop_in("Object subclass: Till [ ring [ ^1 ] ]\nnil halt.\n"
                           "(Future all: ((1 to: 3) collect: [:each | [Till new ring] future])) value sum printNl")
        run.ask(":break Till>>ring", DEBUG)
        self.assertIn("Breakpoint 1", run.ask(":continue", DEBUG))
        run.ask("10 timesRepeat: [(Delay forMilliseconds: 1) wait]", DEBUG)  # the others run only while this one waits
        self.assertEqual(run.ask(":processes", DEBUG).count("is stopped at Till>>ring"), 2)
        run.ask(":clear", DEBUG)
        self.finish(run, "3")

    def test_timeouts_wait_but_sigterm_does_not(self) -> None:
        run = self.stop_in("[nil halt] valueWithin: 1 hour onTimeout: []")
        self.assertEqual(run.ask("Timeout allInstances first postTo: Processor activeProcess. 1", DEBUG), "1")
        run.process.send_signal(signal.SIGTERM)
        self.assertEqual(run.status(), -signal.SIGTERM)

    def test_a_job_in_the_background_is_not_stopped(self) -> None:
        run = self.launch(["sh", "-mc", f"{shlex.join(self.tenure)} -e 'nil halt. 42 printNl' & wait"])
        self.assertIn("Halt", run.wait_for("42\r\n"))

    def test_a_deep_stack_a_proxy_and_an_abstract_method(self) -> None:
        run = self.stop_in("ProtoObject subclass: Proxy [ go: n [ ^self go: n ] ]. (Proxy basicNew go: 1) printNl.\n"
                           "Magnitude subclass: Size [ ]. (Size new < 1) printNl",
                           "--debug", "--max-stack", "1M", EDITOR="sed -i s/self/77/")
        self.assertIn("StackOverflow", self.stop)
        self.assertIn("and more", run.ask(":where", DEBUG))
        self.assertIn("self: a Proxy", run.ask(":frame 2000", DEBUG))
        self.expect(run, (":return 5", "45 printNl"))
        self.assertIn("5\nSubclassResponsibility", run.ask(":continue", DEBUG))
        run.ask(":define", "[y/N] ")
        self.assertIn("Size>>< (shop.st", run.ask("y", DEBUG))
        self.finish(run, "77")

    def test_traits_and_namespaces(self) -> None:
        self.write("n.st", "Trait named: #Greets. Greets compile: 'greet ^self word size'.\n"
                           "Namespace current: Inner [ Word := 'hello'. Object subclass: Host [\n"
                           "word [ ^Word ] ]. Host uses: Greets ]\nnil halt. Inner.Host new greet printNl")
        run = self.launch([*self.tenure, "n.st"], EDITOR="sed -i s/size/reversed/")
        run.wait_for(DEBUG)
        run.ask(":break Greets>>greet", DEBUG)
        run.ask(":break Inner.Host>>word", DEBUG)
        self.assertIn("Host>>greet", run.ask(":continue", DEBUG))
        self.assertIn("Compiled Greets>>greet", run.ask(":edit", "[y/N] "))
        run.ask("n", DEBUG)
        self.expect(run, (":continue", "3 Word"))
        self.assertEqual(run.ask("Word size", DEBUG), "5")
        self.finish(run, "'olleh'")

    def test_an_image_saved_in_a_step_opens(self) -> None:
        run = self.stop_in("[nil halt. Smalltalk snapshot: 'a.image'. 'after' displayNl] value")
        self.expect(run, (":next", "45 snapshot:"), (":next", "45 displayNl"))
        run.ask("Smalltalk snapshot: 'b.image'", DEBUG)
        for image in ("a.image", "b.image"):
            self.launch([*self.tenure, "-i", image, "-p", "6 * 7"]).wait_for("after\r\n42")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
