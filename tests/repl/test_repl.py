#!/usr/bin/env python3
"""Drive the REPL through a pseudo-terminal: test_repl.py TENURE [FLAG...]"""

import signal
import sys
import termios
import unittest

from session import CTRL_C, CTRL_D, CTRL_R, PATIENCE_SECONDS, PROMPT, UP, TerminalTest


class ReplTest(TerminalTest):
    def test_what_a_newcomer_types_first(self) -> None:
        repl = self.start()
        for line in ["help", "?", ":", ":h"]:
            self.assertIn(":inspect CODE", repl.ask(line))
        repl.ask("quit := 3")
        self.assertEqual(repl.ask("quit"), "3")
        repl.enter("exit")
        self.assertEqual(repl.process.wait(PATIENCE_SECONDS), 0)

    def test_values_variables_and_continued_lines(self) -> None:
        repl = self.start()
        self.assertEqual(repl.ask("größe := 'λ' size + 2"), "3")
        repl.ask("Object subclass: Foo [", "..> ")
        repl.ask("\ttwice: n [ ^n * 2 ]", "..> ")
        self.assertEqual(repl.ask("]"), "")
        self.assertEqual(repl.ask("Foo new twice: größe"), "6")
        self.assertEqual(repl.ask("Transcript show: 'no line end'"), "no line end")
        self.assertEqual(repl.ask("\x1b[200~a := 1.\r\ta +\r1\x1b[201~"), "2")
        self.assertRegex(repl.ask("Array new: 5000"), r"^#\(nil .{900,1000}\.\.\. \(5000 elements\)$")
        self.assertIn("input:1:5: SyntaxError", repl.ask("3 + )"))

    def test_history_lasts_and_can_be_searched(self) -> None:
        repl = self.start()
        repl.ask("111 + 1")
        repl.ask("{1.", "..> ")
        repl.ask("2}")
        repl.leave()
        repl = self.start()
        self.assertEqual(repl.ask(UP), "#(1 2)")
        self.assertEqual(repl.ask(CTRL_R + "111"), "112")

    def test_history_gives_back_exactly_what_was_typed(self) -> None:
        repl = self.start()
        self.assertEqual(repl.ask("\x1b[200~'a\r\r\r#123\r \rb' size\r\x1b[201~"), "12")
        self.assertEqual(repl.ask(UP), "12")
        repl.leave()
        self.assertEqual(self.start().ask(UP), "12")

    def test_tab_completes_whatever_inputrc_chooses(self) -> None:
        for setting in ["set editing-mode vi", "TAB: menu-complete"]:
            (self.folder / ".inputrc").write_text(setting + "\n")
            self.assertEqual(self.start().ask("OrderedColl\t new"), "an OrderedCollection()")

    def test_memory_commands_see_nothing_of_the_repl(self) -> None:
        repl = self.start()
        repl.ask("Object subclass: Foo [ fail [ self zork ] ]. kept := OrderedCollection new")
        self.assertIn("in all", repl.ask(":census"))
        repl.ask("Foo new")
        repl.ask("Foo new fail")
        self.assertEqual(repl.ask(":growth mine"), "No difference")
        repl.ask("kept add: Foo new")
        self.assertRegex(repl.ask(":growth Foo"), r"\+1 +\+16  Foo")
        self.assertEqual(repl.ask(":growth"), "No difference")
        self.assertEqual(repl.ask(":path kept first"), "kept -> an OrderedCollection[1]")
        self.assertEqual(repl.ask(":referrers kept first"), "(an OrderedCollection)")
        self.assertRegex(repl.ask(":holders Foo"), r"1 +16  kept -> an OrderedCollection\[1\]$")
        self.assertRegex(repl.ask(":retained kept"), r"3 +\d+  in all$")
        self.assertIn("Held by", repl.ask(":retained"))
        self.assertRegex(repl.ask(":profile 3 + 4"), "too short|Method")
        repl.ask(":report heap.html")
        self.assertIn('"Foo"', (self.folder / "heap.html").read_text(encoding="utf-8"))

    def test_completion(self) -> None:
        (self.folder / "library.st").write_text("loaded := 7")
        repl = self.start()
        repl.ask("basket := OrderedColl\t new")
        self.assertEqual(repl.ask("bask\t addFir\t5; yours\t"), "an OrderedCollection(5)")
        self.assertEqual(repl.ask("Dictionary new at: 1 ifAbsentP\t[6]"), "6")
        repl.ask("Object subclass: Foo [ alpha [ ] omega: x [ ] ]")
        repl.type("Foo new \t")
        self.assertRegex(repl.wait_for("omega:"), r"  alpha +$")
        repl.type(CTRL_C)
        repl.wait_for("\x1b[?2004h" + PROMPT)
        repl.ask(":lo\tlib\t")
        self.assertEqual(repl.ask("loaded"), "7")

    def test_an_error_can_be_looked_into(self) -> None:
        repl = self.start()
        repl.ask("Object subclass: Foo [ | base | go: n [ | twice | base := 1. twice := n * 2. ^twice sise ] ]")
        report = repl.ask("[Foo new go: 4] ensure: [cleaned := true]")
        for part in ("does not understand #sise", "Did you mean #size?", "1 Foo>>go: (input:1)", "^twice sise"):
            self.assertIn(part, report)
        self.assertEqual(repl.ask("cleaned"), "true")
        self.assertIn("3 top level", repl.ask(":where"))
        self.assertIn("  n: 4\n  twice: 8\n  self: a Foo\n  base: 1", repl.ask(":frame 1"))
        self.assertIn("oops is not defined", repl.ask(":in 1 oops"))
        self.assertEqual(repl.ask(":in 1 twice + base"), "9")
        self.assertIn("Deadlock", repl.ask("Semaphore new wait"))
        self.assertIn("was terminated", repl.ask("Processor activeProcess terminate"))
        self.assertIn("was terminated", repl.ask("[Processor mainProcess terminate] forkAndWait"))
        self.assertEqual(repl.ask("Processor activeProcess isTerminating"), "false")

    def test_ctrl_c_stops_any_loop(self) -> None:
        repl = self.start()
        for loop in ("[] repeat", "[[[] repeat] on: Exception do: []] repeat", "(Delay forSeconds: 999) wait",
                     "[[] repeat] forkAt: 90", "(Generator on: [:out | [] repeat]) next"):
            repl.enter(f"'running' displayNl. {loop}")
            repl.wait_for("running")
            repl.type(CTRL_C)
            self.assertIn("Interrupted", repl.wait_for(PROMPT))
            self.assertEqual(repl.ask("Processor activePriority"), "40")

    def test_ctrl_c_ends_the_worker_that_is_awaited(self) -> None:
        repl = self.start()
        repl.enter("(worker := Worker run: ['running' displayNl. [] repeat]) result")
        repl.wait_for("running")
        repl.type(CTRL_C)
        self.assertIn("Interrupted", repl.wait_for(PROMPT))
        self.assertIn("This Worker was terminated", repl.ask("worker result"))

    def test_processes_run_while_the_prompt_waits(self) -> None:
        repl = self.start()
        repl.ask("[(Delay forMilliseconds: 20) wait. 'tick' displayNl. nil foo] fork")
        repl.wait_for("tick")
        repl.wait_for("in a Process")
        repl.ask("[[] repeat] fork")
        self.assertEqual(repl.ask("3 + 4"), "7")
        self.assertEqual(repl.leave(), 0)

    def test_sigterm_leaves_the_terminal_as_it_was(self) -> None:
        repl = self.start()
        repl.process.send_signal(signal.SIGTERM)
        self.assertEqual(repl.process.wait(PATIENCE_SECONDS), -signal.SIGTERM)
        self.assertTrue(termios.tcgetattr(repl.theirs)[3] & termios.ECHO)

    def test_editing_goes_on_after_a_stop(self) -> None:
        repl = self.start()
        repl.ask("1")
        repl.type("Ordered")
        repl.wait_for("Ordered")
        modes = termios.tcgetattr(repl.theirs)
        modes[3] |= termios.ICANON  # as a shell leaves it
        termios.tcsetattr(repl.theirs, termios.TCSANOW, modes)
        repl.process.send_signal(signal.SIGCONT)
        repl.type("Coll\t")
        repl.wait_for("ection")

    def test_commands(self) -> None:
        repl = self.start()
        for command, expected in {
            ":help": ":implementors SELECTOR",
            ":class Mutex": "I let one process at a time",
            ":source Array class>>with:": "with:",
            ":source Integer>>printNl": "Object>>printNl",
            ":impl #printOn:": "Point>>printOn:",
            ":senders releaseFor:": "Mutex>>critical:",
            ":inspect 3 @ 4": "  x: 3\n  y: 4",
            ":inspect Dictionary new at: #a put: 1; yourself": "[#a]: 1",
            ":apropos mutex": "Mutex",
            ":apropos withAllSub": "withAllSubclassesDo:",
            ":apropos one process at a time": "I let one process at a time",
            ":apropos zzyzx": "No name or comment",
            ":time 3 + 4": " ms",
            ":class Pont": "Did you mean Point?",
            ":class": "Use :class CLASS",
            ":s": "That could be",
            ":nonsense": "no command",
            ":where": "no error",
            ":load absent.st": "No such file",
        }.items():
            self.assertIn(expected, repl.ask(command))

    def test_edit_keeps_a_draft_that_does_not_compile(self) -> None:
        repl = self.start(EDITOR="sed -i -e 's/(2/3/' -e 's/1/(2/'")
        repl.ask("Object subclass: Foo [ answer [ ^1 ] ]")
        self.assertIn("Not compiled", repl.ask(":edit Foo>>answer"))
        self.assertEqual(repl.ask("Foo new answer"), "1")
        self.assertEqual(repl.ask(":edit Foo>>answer"), "Compiled Foo>>answer")
        self.assertEqual(repl.ask("Foo new answer"), "3")

    def test_save_and_come_back(self) -> None:
        repl = self.start()
        repl.ask("kept := 42")
        self.assertIn("Saved", repl.ask(":save my.image"))
        self.assertEqual(repl.ask("kept := 0"), "0")
        self.assertEqual(self.start("-i", "my.image").ask("kept"), "42")

    def test_save_remembers_its_file_and_leaving_asks(self) -> None:
        repl = self.start()
        self.assertIn("the first time", repl.ask(":save"))
        repl.ask("Object subclass: Foo [ one [ ^1 ] ]")
        repl.type(CTRL_D)
        self.assertRegex(repl.wait_for("[y/N] "), "Foo +Foo>>one")
        repl.ask("")
        repl.ask(":save my.image")
        self.assertEqual(repl.leave(), 0)
        repl = self.start("-i", "my.image")
        repl.ask("Foo compile: 'two ^2'")
        self.assertIn("my.image", repl.ask(":save"))
        repl.ask("Foo compile: 'three ^3'")
        self.assertNotIn("two", repl.ask(":quit", "[y/N] "))
        repl.enter("y")
        self.assertEqual(repl.status(), 0)
        self.assertEqual(self.start("-i", "my.image").ask("Foo selectors"), "#(#one #two)")

    def test_it_is_the_last_value_unless_the_program_has_its_own(self) -> None:
        repl = self.start()
        repl.ask("3 + 4")
        self.assertEqual(repl.ask("#(1 2) collect: [:each | each * it]"), "#(7 14)")
        self.assertEqual(repl.ask("it siz\t"), "2")
        self.assertIn("not defined", repl.ask("Object subclass: Foo [ go [ ^it ] ]. Foo new go"))
        repl.ask("it := 5. 6")
        self.assertEqual(repl.ask("it"), "5")

    def test_reload_changes_and_test(self) -> None:
        (self.folder / "src").mkdir()
        self.write("src/Foo.st", "Object subclass: Foo [ one [ ^1 ] two [ ^2 ] ]. 'loaded' displayNl")
        self.write("src/FooTest.st", "TestCase subclass: FooTest [ testOne [ self assert: Foo new one equals: 11 ] ]")
        repl = self.start("-l", "src")
        self.assertEqual(repl.ask(":changes"), "The image matches its files.")
        self.assertEqual(repl.ask(":reload"), "No file has changed.")
        self.assertIn("0 passed, 1 failed", repl.ask(":test"))
        self.write("src/Foo.st", "Object subclass: Foo [ one [ ^11 ] two [ ^2 ] ]. 'loaded' displayNl")
        repl.ask("Foo removeSelector: #two; compile: 'three ^3'; addInstVarName: #x")
        self.assertEqual(repl.ask(":changes").split("\n  "), [
            "added    Foo>>three", "changed  Foo>>one (src/Foo.st:1)", "changed  class Foo", "edited   src/Foo.st",
            "missing  Foo>>two (src/Foo.st:1)"])
        self.assertEqual(repl.ask(":reload"), "Loaded src/Foo.st")
        for command in (":test", ":test FooTest", ":test src/FooTest.st"):
            self.assertIn("1 passed, 0 failed", repl.ask(command))
        self.write("src/Bar.st", "Foo subclass: Bar [ ]")
        self.assertEqual(repl.ask(":reload"), "Loaded src")
        self.write("setup.st", "bar := Bar new")
        repl.ask(":load setup.st")
        self.write("setup.st", "bar := Bar new one")
        self.assertEqual(repl.ask(":reload"), "Loaded setup.st")
        self.assertEqual(repl.ask("bar"), "11")

    def test_edit_writes_a_method_in_the_form_of_its_file(self) -> None:
        chunks = "Object subclass: #Foo instanceVariableNames: '' classVariableNames: '' category: 'A'!\r" \
                 "!Foo methodsFor: 'a'!\rone\r\t^1! !\r"
        for text, changed in {
            "\ufeff\"é\"\r\nObject subclass: Foo [\r\n    one [\r\n        ^1\r\n    ]\r\n]\r\n": "^'!'",
            "Class { #name : #Foo, #superclass : #Object }\n\n{ #category : #a }\nFoo >> one [\n\t^1\n]\n": "^'!'",
            "Object subclass: Foo [ one [ ^1 ] ]\nFoo new.\n": "^'!'",
            chunks: "^'!!'",
        }.items():
            self.write("foo.st", text)
            repl = self.start("-l", "foo.st", EDITOR="sed -i -e \"s/\\^1/^'!'/\" -e s/self/2/")
            self.assertIn("foo.st no longer matches", repl.ask(":edit Foo>>one", "[y/N] "))
            self.assertEqual(repl.ask("y"), "Wrote foo.st")
            self.assertEqual(self.read("foo.st"), text.replace("^1", changed))
            for method in ("Foo>>two", "Foo class>>three:"):
                repl.ask(f":edit {method}", "[y/N] ")
                self.assertEqual(repl.ask("y"), "Wrote foo.st")
            self.assertEqual(repl.ask(":changes"), "edited   foo.st")
            self.assertEqual(self.start("-l", "foo.st").ask("{Foo new one. Foo new two. Foo three: 0}"), "#('!' 2 2)")

    def test_edit_does_not_write_over_a_change_in_the_file(self) -> None:
        self.write("foo.st", "Object subclass: Foo [ one [ ^1 ] ]")
        repl = self.start("-l", "foo.st", EDITOR="sed -i s/1/2/")
        self.write("foo.st", "Object subclass: Foo [ one [ ^3 ] ]")
        repl.ask(":edit Foo>>one", "[y/N] ")
        self.assertIn("has also been changed", repl.ask("y"))
        self.assertIn("^3", self.read("foo.st"))

    def test_inspect_goes_into_elements(self) -> None:
        repl = self.start()
        self.assertEqual(repl.ask(":inspect Set with: 5"), "a Set\n  self: a Set(5)\n  [1]: 5")
        self.assertNotIn("tally", repl.ask(":inspect Dictionary new at: #a put: {1. 3 @ 4}; yourself"))
        repl.ask(":open #a")
        self.assertIn("y: 4", repl.ask(":open [2]"))
        self.assertEqual(repl.ask("it x"), "3")
        self.assertIn("no part z", repl.ask(":open z"))
        self.assertIn("[1]: 1", repl.ask(":back"))

    def test_columns_follow_the_window(self) -> None:
        repl = self.start()
        for width in (40, 160):
            repl.resize(width)
            longest = max(len(line) for line in repl.ask(":apropos printOn").split("Comments")[0].splitlines())
            self.assertTrue(width // 4 < longest <= width)

    def test_colour(self) -> None:
        self.assertEqual(self.start(NO_COLOR="").ask("3"), "\x1b[36m3\x1b[0m")
        self.assertNotIn("\x1b", self.start().ask("nil foo"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
