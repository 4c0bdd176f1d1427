#!/usr/bin/env python3
"""Usage: compare_signatures.py COMPILER TENURE SEED COUNT [FLAG...]

Generates signatures, has the C compiler define and call each, and has signatures.st call and define them from the same
declarations. Both sides check every argument and result against a sample of its type.
"""
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

INTEGERS = {"signed char": -8, "unsigned char": 8, "short": -16, "unsigned short": 16, "int": -32, "unsigned": 32,
            "long": -64, "unsigned long long": 64, "int16_t": -16, "size_t": 64}  # bits, negated if signed
FLOATS = ["float", "double"]


@dataclass
class Sample:
    """A type, and one value of it."""
    type: str
    initializer: str
    value: object  # for Smalltalk, as JSON
    scalars: list[tuple[str, str]]  # the path to each, and its value in C
    is_awkward: bool = False  # packed or with a long double, which only a large struct may be


def scalar(type_name: str, text: str, value: object) -> Sample:
    return Sample(type_name, text, value, [("", text)], type_name == "long double")


@dataclass
class Generator:
    chance: random.Random
    declarations: list[str] = field(default_factory=list)
    structs: list[Sample] = field(default_factory=list)
    names: int = 0

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def integer(self, type_name: str, width: int) -> Sample:
        low = -(1 << width - 1) if INTEGERS[type_name] < 0 else 0
        high = low + (1 << width) - 1
        number = self.chance.choice([low, high, self.chance.randint(low, high), self.chance.randint(low, high)])
        return scalar(type_name, f"({type_name}){number % 2 ** 64}u", number)

    def real(self, type_name: str) -> Sample:
        number = self.chance.randint(-2 ** 20, 2 ** 20) * 2.0 ** self.chance.randint(-100, 100)
        return scalar(type_name, number.hex(), number)

    def pointer(self) -> Sample:
        address = self.chance.getrandbits(self.chance.choice([47, 64]))
        type_name = self.chance.choice(["void *", "const int *"])
        return scalar(type_name, f"({type_name}){address}u", {"@": address})

    def any_scalar(self, float_share: float) -> Sample:
        if self.chance.random() < float_share:
            return self.real(self.chance.choices([*FLOATS, "long double"], [10, 10, 1])[0])
        type_name = self.chance.choice([*INTEGERS, "bool", "pointer"])
        if type_name == "bool":
            truth = self.chance.random() < 0.5
            return scalar("bool", str(int(truth)), truth)
        return self.pointer() if type_name == "pointer" else self.integer(type_name, abs(INTEGERS[type_name]))

    def member(self, name: str, float_share: float) -> tuple[str, Sample]:
        """Its declaration, and its sample."""
        kind = self.chance.choices(["scalar", "array", "struct", "bits"], [12, 2, 2 if self.structs else 0, 2])[0]
        if kind == "bits":
            type_name = self.chance.choice(list(INTEGERS))
            width = self.chance.randint(1, abs(INTEGERS[type_name]))
            return f"{type_name} {name}: {width};", self.integer(type_name, width)
        item = self.chance.choice(self.structs[:100]) if kind == "struct" else self.any_scalar(float_share)
        if kind != "array":
            return f"{item.type} {name};", item
        count = self.chance.randint(1, 4)
        scalars = [(f"[{index}]", item.initializer) for index in range(count)]
        initializer = "{" + ", ".join([item.initializer] * count) + "}"
        return f"{item.type} {name}[{count}];", Sample("", initializer, [item.value] * count, scalars, item.is_awkward)

    def add_struct(self) -> None:
        keyword = self.chance.choices(["struct", "union", "struct __attribute__((packed))"], [12, 3, 1])[0]
        float_share = self.chance.choice([0.1, 0.5, 1.0])
        names = [self.name("m") for _ in range(self.chance.choice([1, 2, 2, 2, 3, 3, 4, 7]))]
        members = {name: self.member(name, float_share) for name in names}
        lines = [line for line, _ in members.values()]
        is_awkward = "packed" in keyword or any(sample.is_awkward for _, sample in members.values())
        if is_awkward and lines != [f"long double {names[0]};"]:
            lines.append("char ballast[17];")
        used = {name: members[name][1] for name in ([self.chance.choice(names)] if keyword == "union" else names)}
        type_name = self.name("T")
        self.declarations.append(f"typedef {keyword} {{ {' '.join(lines)} }} {type_name};")
        self.structs.append(Sample(
            type_name, "{" + ", ".join(f".{name} = {each.initializer}" for name, each in used.items()) + "}",
            {name: each.value for name, each in used.items()},
            [(f".{name}{path}", text) for name, each in used.items() for path, text in each.scalars], is_awkward))

    def parts(self) -> list[Sample]:
        """The result, and then the parameters."""
        struct_share, float_share = self.chance.choice([0, 0.2, 0.7]), self.chance.choice([0, 0.3, 0.8])
        count = self.chance.choice([self.chance.randint(0, 6), self.chance.randint(0, 18)])
        return [self.chance.choice(self.structs) if self.chance.random() < struct_share
                else self.any_scalar(float_share) for _ in range(1 + count)]

    def variadic_arguments(self) -> list[Sample]:
        makers = [lambda: self.integer("long", 64), lambda: self.integer("int", 32), lambda: self.real("double")]
        return [self.chance.choice([*makers, self.pointer])() for _ in range(self.chance.randint(0, 14))]


def value_of(sample: Sample) -> str:
    return f"sample_{sample.type}" if sample.type.startswith("T") else sample.initializer


def check(variable: str, sample: Sample) -> str:
    test = f"is_{sample.type}(&{variable})" if sample.type.startswith("T") else f"{variable} == {sample.initializer}"
    return f"wrong += !({test});"


def struct_definitions(sample: Sample) -> str:
    tests = " && ".join(f"(*it){path} == {text}" for path, text in sample.scalars)
    return (f"const {sample.type} sample_{sample.type} = {sample.initializer};"
            f"const size_t size_{sample.type} = sizeof({sample.type});"
            f"static int is_{sample.type}({sample.type} *it) {{ return {tests}; }}")


def generate(seed: int, count: int) -> tuple[str, object]:
    """The C source, and what Smalltalk is told."""
    generator = Generator(random.Random(seed))
    for _ in range(count // 5):
        generator.add_struct()
    source = ["#include <stdarg.h>", "#include <stdbool.h>", "#include <stddef.h>", "#include <stdint.h>", "int wrong;",
              *generator.declarations, *map(struct_definitions, generator.structs)]
    cases = []
    for index in range(count):
        result, *fixed = generator.parts()
        extra = generator.variadic_arguments() if fixed and index % 10 == 0 else []
        parameters = ", ".join([f"{each.type} a{place}" for place, each in enumerate(fixed)] + ["..."] * bool(extra))
        callee = f"{result.type} callee{index}({parameters or 'void'})"
        caller = f"void caller{index}({result.type} (*back)({parameters or 'void'}))"
        checks = [check(f"a{place}", each) for place, each in enumerate(fixed)]
        if extra:
            checks += [f"va_list rest; va_start(rest, a{len(fixed) - 1});",
                       *(check(f"va_arg(rest, {each.type})", each) for each in extra), "va_end(rest);"]
        else:
            source.append(f"{caller} {{ {result.type} it = back({', '.join(map(value_of, fixed))});"
                          f"{check('it', result)} }}")
        source.append(f"{callee} {{ {' '.join(checks)} return {value_of(result)}; }}")
        cases.append({"callee": callee, "caller": None if extra else caller, "result": result.value,
                      "arguments": [each.value for each in fixed + extra]})
    structs = {each.type: each.value for each in generator.structs}
    return "\n".join(source), {"declarations": "\n".join(generator.declarations), "structs": structs, "cases": cases}


def main(compiler: str, tenure: str, seed: str, count: str, *flags: str) -> int:
    source, cases = generate(int(seed), int(count))
    with tempfile.TemporaryDirectory() as folder:
        library, described = Path(folder, "signatures.so"), Path(folder, "cases.json")
        described.write_text(json.dumps(cases))
        subprocess.run([compiler, "-x", "c", "-w", "-Wno-psabi", "-shared", "-fPIC", "-o", library, "-"], input=source,
                       text=True, check=True)
        driver = Path(__file__).with_name("signatures.st")
        return subprocess.run([tenure, *flags, driver, library, described], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 4 else __doc__)
