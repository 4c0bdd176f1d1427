#!/usr/bin/env python3
"""Debug the programs of compare_tiers.py: step_programs.py TENURE FIRST_SEED COUNT

Taken to its end by :step, or by any mix of steps, each must print what it does when it merely runs. Then it is given
random commands of all kinds, which may change what it does, but must not crash the VM or spoil its heap.
"""
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tiers"))
from compare_tiers import PRELUDE, Generator, output  # noqa: E402

PROGRAMS_PER_RUN = 25


def fault_in(tenure: str, seeds: range, how: str, *flags: str) -> str:
    driver = (Path(__file__).parent / "driver.st").read_text(encoding="utf-8")
    programs = "".join(Generator(seed).program() for seed in seeds)
    with tempfile.NamedTemporaryFile("w", suffix=".st", delete=False) as file:
        file.write(PRELUDE + driver + programs.replace(" new run printNl", " check: How"))
    script = Path(file.name)

    def run(mode: str, *options: str) -> list[str]:
        return output([tenure, *options, "-e", f"How := '{mode}'", "-e", f"Smalltalk fileIn: '{script}'"], script)

    expected, got = ["survived"] * len(seeds) if how == "anything" else run("run"), run(how, *flags)
    if got == expected and len(got) == len(seeds):
        script.unlink()
        return ""
    return f"{script}, {how}: {next((each for each in zip(seeds, expected, got) if each[1] != each[2]), got[-1:])}"


def faults_in(tenure: str, seeds: range) -> list[str]:
    """Each breakpoint discards all compiled code, so few programs can be given breakpoints under --jit-stress."""
    return list(filter(None, [
        fault_in(tenure, seeds, "step"),
        fault_in(tenure, seeds, "anyStep", "--jit-stress"),
        fault_in(tenure, seeds, "anything", "--verify-heap"),
        fault_in(tenure, seeds[:1], "anything", "--verify-heap", "--jit-stress"),
    ]))


def main(tenure: str, first: str, count: str) -> int:
    seeds = range(int(first), int(first) + int(count))
    failed = 0
    for start in range(0, len(seeds), PROGRAMS_PER_RUN):
        for fault in faults_in(tenure, seeds[start:start + PROGRAMS_PER_RUN]):
            print(fault, flush=True)
            failed += 1
    print(f"{len(seeds)} programs, {failed} runs with a fault")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
