"""Runs a command several times, each in an empty folder, and keeps the least user and system time."""
import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

TIME_LIMIT = 120

Arguments = list[str | Path]


class Failure(Exception):
    """Why a benchmark has no time."""


@dataclass
class Measurement:
    seconds: float
    output: bytes


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command: Arguments, typed: str) -> Measurement:
    """Standard input is a terminal, at which `typed` has been typed."""
    keyboard, terminal = os.openpty()
    with open(keyboard, "w") as keys, open(terminal) as stdin, tempfile.TemporaryDirectory() as folder, \
            tempfile.TemporaryFile() as output:
        print(typed, file=keys, flush=True)
        start = children_seconds()
        try:
            done = subprocess.run(command, cwd=folder, stdin=stdin, stdout=output, stderr=subprocess.PIPE, text=True,
                                  timeout=TIME_LIMIT, env={**os.environ, "TENURE_HISTORY": "history"}, check=False)
        except (OSError, subprocess.SubprocessError) as error:
            raise Failure(error) from error
        if done.returncode != 0:
            raise Failure(f"exit status {done.returncode}\n{done.stderr}")
        output.seek(0)
        return Measurement(children_seconds() - start, output.read())


@dataclass
class Engine:
    executable: str | Path
    runs: int

    def measure(self, arguments: Arguments, typed: str = "") -> Measurement:
        runs = (run_once([self.executable, *arguments], typed) for _ in range(self.runs))
        return min(runs, key=lambda run: run.seconds)
