#!/usr/bin/env python3
"""The processor time of --check, --lsp and a built program on generated projects: time_tools.py TENURE"""

import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from time import sleep

sys.path.append(str(Path(__file__).parents[1] / "editor"))
from client import Client, place_of  # noqa: E402

LINES_PER_CLASS = 250


def class_text(number: int, count: int) -> str:
    parent = f"Part{number - 1}" if number % 5 else "Object"
    methods = "".join(f"""    step{number}x{step}: amount with: other [
        "Adds up."
        | sum |
        sum := (items{number} ifNil: [OrderedCollection new]) inject: Limit{number} into: [:a :b | a + (b * amount)].
        ^sum > 3 ifTrue: [self step{number}x{(step + 1) % 41}: sum with: other] ifFalse: [Part{number * 7 % count} new]
    ]
""" for step in range(41))
    return f"{parent} subclass: Part{number} [\n    | items{number} |\n    Limit{number} := {number}.\n{methods}]\n"


def write_project(folder: Path, lines: int) -> Path:
    count = lines // LINES_PER_CLASS
    folder.mkdir()
    for number in range(count):
        (folder / f"Part{number}.st").write_text(class_text(number, count))
    requires = "".join(f"Smalltalk require: 'Part{number}.st'.\n" for number in range(count))
    (folder / "main.st").write_text(requires + "Part3 new printNl")
    return folder


def time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(name: str, runs: int, work: Callable[[], object], clock: Callable[[], float] = time_of_children) -> None:
    times = []
    for _ in range(runs):
        start = clock()
        work()
        times.append(1000 * (clock() - start))
    print(f"{name:28} median {statistics.median(times):7.2f} ms, worst {max(times):7.2f} ms")


def run(command: Sequence[str | Path]) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def time_editor(tenure: Path, project: Path) -> None:
    client = Client(tenure, project, project.parent / "cache")

    def time_of_server() -> float:
        sleep(0.02)  # the kernel's count is up to date once the server has gone back to waiting
        return int(Path(f"/proc/{client.server.pid}/schedstat").read_text().split()[0]) / 1e9

    def report(name: str, runs: int, work: Callable[[], object]) -> None:
        measure(name, runs, work, time_of_server)

    report("editor: initialize", 1, client.start)
    name = "Part7.st"
    text = (project / name).read_text()
    report("editor: open", 1, lambda: client.open(name, text))
    slips = (text.replace("amount)]", f"amount asFlot{'t' * count})]", 1) for count in range(20))
    report("editor: diagnostics", 20, lambda: client.change(name, next(slips)))
    client.change(name, text)
    for topic, marker in [("completion", "inject"), ("completion", "OrderedCollection"), ("definition", "inject"),
                          ("definition", "Part49"), ("hover", "new]"), ("references", "step7x3"),
                          ("references", "Part49"), ("references", "new]")]:
        report(f"editor: {topic} {marker[:7]}", 20,
               lambda: client.about(topic, name, position=place_of(text, marker, 1), context={}))
    for topic in ["documentSymbol", "semanticTokens/full"]:
        report(f"editor: {topic}", 20, lambda: client.about(topic, name))
    report("editor: workspace symbols", 20, lambda: client.ask("workspace/symbol", query="p39x4"))
    client.stop()


def main() -> None:
    tenure = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        large = write_project(scratch / "large", 100_000)
        measure("check 100,000 lines", 5, lambda: run([tenure, "--check", large]))
        time_editor(tenure, large)
        run([tenure, "--build", scratch / "tool", write_project(scratch / "built", 50_000) / "main.st"])
        measure("start 50,000 lines, built", 200, lambda: run([scratch / "tool"]))
        measure("start Lua", 200, lambda: run(["lua5.4", "-e", "print(1)"]))


if __name__ == "__main__":
    main()
