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
FLAGS: dict[str, list[str]] = {
    "step": [], "anyStep": ["--jit-stress"], "anything": ["--jit-stress", "--verify-heap", "--eden", "1M"]
}


def faults_in(tenure: str, seeds: range) -> list[str]:
    driver = (Path(__file__).parent / "driver.st").read_text(encoding="utf-8")
    programs = "".join(Generator(seed).program() for seed in seeds)
    with tempfile.NamedTemporaryFile("w", suffix=".st", delete=False) as file:
        file.write(PRELUDE + driver + programs.replace(" new run printNl", " check: How"))
    script = Path(file.name)

    def run(how: str, *flags: str) -> list[str]:
        return output([tenure, *flags, "-e", f"How := '{how}'", "-e", f"Smalltalk fileIn: '{script}'"], script)

    plain = run("run")
    faults = []
    for how, flags in FLAGS.items():
        expected, got = ["survived"] * len(seeds) if how == "anything" else plain, run(how, *flags)
        if got != expected or len(got) != len(seeds):
            difference = next((pair for pair in zip(seeds, expected, got) if pair[1] != pair[2]), got[-1:])
            faults.append(f"{script}, {how}: {difference}")
    if not faults:
        script.unlink()
    return faults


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
