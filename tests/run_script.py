#!/usr/bin/env python3
"""Run one Smalltalk script and check it against the marks in its comments, with and without --jit-stress.

  "=> text"          the next line of standard output, all of which must be marked
  "stderr: text"     standard error contains the text
  "exit: 1"          the exit status, if it is not 0; or the number of the signal that ends the run, negated
  "flags: --x"       options that go before the script's name
  "args: a b"        arguments that go after it
  "stdin: a\\nb"      standard input
  "ulimit: 200000"   the kilobytes of address space; the sanitizers need more, so --stress leaves the script out
  "no-stress: why"   the script is too big to run with a collection at every allocation

A .sh script is given the executable, runs in an empty folder, and passes by ending with status 0.
"""

import argparse
import difflib
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

MARK = re.compile(r'"(=>|stderr:|exit:|flags:|args:|stdin:|ulimit:|no-stress:) ([^"]*)"')
STRESS_FLAGS = ["--gc-stress", "--verify-heap"]
TIERS: list[list[str]] = [[], ["--jit-stress"]]
SANITIZER_REPORT = re.compile(r"^SUMMARY: \w+Sanitizer", re.MULTILINE)

Marks = defaultdict[str, list[str]]


def read_marks(script: Path) -> Marks:
    marks: Marks = defaultdict(list)
    # A script may be malformed on purpose.
    for name, text in MARK.findall(script.read_text(encoding="utf-8", errors="replace")):
        marks[name].append(text)
    return marks


def run(tenure: Path, script: Path, marks: Marks, stress: bool, tier: list[str]) -> subprocess.CompletedProcess[str]:
    flags = tier + shlex.split(" ".join(marks["flags:"]))
    if stress and not marks["no-stress:"]:
        flags += STRESS_FLAGS
    limit = ["sh", "-c", 'ulimit -v "$0"; exec "$@"', *marks["ulimit:"]] if marks["ulimit:"] else []
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(
            [*limit, str(tenure.resolve()), *flags, str(script.resolve()), *shlex.split(" ".join(marks["args:"]))],
            input="".join(marks["stdin:"]).replace("\\n", "\n"),
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )


def run_shell(tenure: Path, script: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = ["bash", str(script.resolve()), str(tenure.resolve())]
        return subprocess.run(command, stdin=subprocess.DEVNULL, cwd=folder, check=False).returncode


def faults(result: subprocess.CompletedProcess[str], marks: Marks) -> Iterator[str]:
    yield from difflib.unified_diff(marks["=>"], result.stdout.splitlines(), "expected", "printed", lineterm="")
    for text in marks["stderr:"]:
        if text not in result.stderr:
            yield f"standard error lacks {text!r}"
    status = int(marks["exit:"][0]) if marks["exit:"] else 0
    if result.returncode != status:
        yield f"the exit status is {result.returncode}, not {status}"
    # A sanitizer exits with 1, which may be the status that the script expects.
    if SANITIZER_REPORT.search(result.stderr):
        yield "a sanitizer reported a fault"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stress", action="store_true", help="add " + " ".join(STRESS_FLAGS))
    parser.add_argument("tenure", type=Path)
    parser.add_argument("script", type=Path)
    options = parser.parse_args()

    if options.script.suffix == ".sh":
        return run_shell(options.tenure, options.script)
    marks = read_marks(options.script)
    # A big script takes too long under the sanitizers to run twice.
    for tier in TIERS[:1] if options.stress and marks["no-stress:"] else TIERS:
        result = run(options.tenure, options.script, marks, options.stress, tier)
        if found := list(faults(result, marks)):
            print(*tier, *found, result.stderr, sep="\n")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
