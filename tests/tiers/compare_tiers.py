#!/usr/bin/env python3
"""Generate Smalltalk programs from a seed, and check that the compiler and the interpreter agree on them.

Usage: compare_tiers.py TENURE FIRST_SEED COUNT [FLAG...]

Each program is a class of methods that call one another. It runs on ordinary arguments until it is
compiled, and then on awkward ones. What it prints covers every result, error and side effect.
"""
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

PROGRAMS_PER_RUN = 50
INTEGERS = ["0", "1", "2", "3", "7", "-1", "-5", "16", "62", "255", "1000", "2147483647", "9007199254740993",
            "4611686018427387903", "-4611686018427387904", "2305843009213693952"]
WIDE = ["4611686018427387904", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
        "18446744073709551615", "18446744073709551616", "14695981039346656037", "1099511628211",
        "6364136223846793005", "4294967295", "4294967296", "1000000007", "18446744073709551557",
        "340282366920938463463374607431768211455", "-18446744073709551617"]
MASKS = ["bitAnd: 16rFFFFFFFFFFFFFFFF"] * 3 + ["bitAnd: 16rFFFFFFFF", "bitAnd: 255", "bitAnd: 16r7FFFFFFFFFFFFFFF",
                                               "\\\\ 18446744073709551616", "\\\\ 4294967296",
                                               "\\\\ 2305843009213693951",
                                               "rem: 18446744073709551557", "bitAnd: (2 raisedTo: 64) - 1", ">> 64"]
FLOATS = ["0.0", "-0.0", "1.5", "-2.25", "0.1", "1.0e-300", "1.0e300", "9007199254740992.0", "Float nan",
          "Float infinity"]
RANGES = ["1 to: 4", "5 to: 0 by: -2", "0.5 to: 3", "SmallInteger maxVal - 2 to: SmallInteger maxVal"]
EITHER = ["pair at: log \\\\ 2 + 1", "pair at: log \\\\ 3 // 2 + 1"]
PRELUDE = """
Global := 0.
Object subclass: Cell [
    | content |
    Cell class >> with: x [ ^self new content: x ]
    content [ ^content ]
    content: x [ content := x ]
    twice [ ^content + content ]
    add: x [ content := content + x ]
    doesNotUnderstand: message [ ^message arguments size + content ]
]
Cell subclass: OtherCell [ twice [ ^super twice - 1 ] ]
Object subclass: Stranger [
    | content |
    Stranger class >> with: x [ ^self new content: x ]
    content [ ^content ]
    content: x [ content := x ]
    twice [ ^content * 2 ]
    add: x [ content := x + content ]
    odd: x [ ^x ]
]
Object subclass: Program [
    | field array bytes floats longs weak text cell log lock gate pair |
    Program class [ | tally | tally: x [ | old | old := tally ifNil: [0]. tally := x. ^old ] ]
    initialize [
        field := Global := 1. log := 0. cell := Cell with: 2. text := 'abcd' copy.
        array := Array new: 4 withAll: 2. weak := WeakArray new: 4 withAll: 1.
        bytes := ByteArray new: 4. floats := Float64Array new: 4. longs := DoubleWordArray new: 4. lock := Mutex new.
        gate := Semaphore new. pair := {cell. Stranger with: 3}
    ]
    note: x [ log := log * 31 + (self digest: x) \\\\ 1000000007. ^x ]
    digest: x [ ^x isNumber ifTrue: [x printString hash] ifFalse: [x class name hash] ]
    tame: x [ ^(self isHuge: x) ifTrue: [3] ifFalse: [x] ]
    isHuge: x [ ^x isNumber and: [x isFloat not and: [x numerator abs + x denominator > 1e30]] ]
    twice: aBlock [ aBlock value. ^aBlock value ]
    repeat: count with: holder do: aBlock [
        | done |
        done := 0.
        [done < count] whileTrue: [aBlock value: holder content. done := done + 1].
        ^done
    ]
    try: a and: b [ self note: ([self m0: a with: b] on: Error do: [:e | e return: e]) ]
    run [
        1 to: 12 do: [:i | self try: i and: 3].
        self arguments do: [:a | self try: a and: 2; try: 5 and: a].
        ^{log. self digest: field. array collect: [:each | self digest: each]. bytes. floats. longs. text hash.
            self digest: cell content. self digest: Global}
    ]
]
"""


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name = f"P{seed}"
        self.names = 0
        self.method = 0
        self.methods = self.random.randint(1, 3)
        self.readable: list[str] = []
        self.writable: list[str] = []
        self.cells = ["cell", "c", "c", "d"]
        self.likes_floats = self.random.random() < 0.35
        self.likes_wide = not self.likes_floats and self.random.random() < 0.5
        self.usual_floats = FLOATS[2:self.random.choice((5, 5, 7))]

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def literal(self) -> str:
        if self.likes_floats and self.random.random() < 0.5:
            return "(" + self.pick(*(FLOATS if self.random.random() < 0.3 else self.usual_floats)) + ")"
        if self.likes_wide and self.random.random() < 0.4:
            return self.pick(*WIDE)
        return self.pick(*(INTEGERS if self.random.random() < 0.2 else INTEGERS[1:5]))

    def block(self, depth: int, arity: int = 0, value: str | None = None) -> str:
        """A block with perhaps a temporary and some statements. VALUE is 'number' or 'condition' if it answers one."""
        outer = self.readable[:], self.writable[:]
        parameters = [self.fresh() for _ in range(arity)]
        self.readable += parameters
        text = "[" + "".join(f":{each} " for each in parameters) + ("| " if parameters else "")
        if self.random.random() < 0.3:
            temporary = self.fresh()
            text += f"| {temporary} | {temporary} := {self.number(depth)}. "
            self.readable.append(temporary)
            self.writable.append(temporary)
        body = [self.statement(depth) for _ in range(self.random.randint(0, 1) if value else self.random.randint(1, 2))]
        if value:
            body.append(self.condition(depth) if value == "condition" else self.number(depth))
        self.readable, self.writable = outer
        return text + ". ".join(body) + "]"

    def fresh(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def index(self, depth: int) -> str:
        return self.pick("1", "3", *[f"{self.number(depth)} \\\\ 4 + 1"] * 2, self.number(0))

    def cell(self, depth: int) -> str:
        """A Cell, which may be new or may have other names."""
        known = self.pick(*self.cells)
        return self.pick(known, known, f"{known} copy", f"(Cell with: {self.number(depth)})",
                         f"({self.pick(*EITHER)})")

    def bits(self, depth: int) -> str:
        """Arithmetic as hashes and random generators do it, with nothing between its steps."""
        if depth <= 0:
            return self.number(0)
        left, right = self.bits(depth - 1), self.bits(self.random.randint(0, depth - 1))
        count = self.random.randint(0, 70)
        width = self.random.choice((32, 64))
        turn, name = self.random.randint(1, width - 1), self.pick(*self.readable)
        return "(" + self.pick(
            f"{left} {self.pick('+', '-', '*', '*', 'bitXor:', 'bitOr:', 'bitAnd:')} {right}",
            f"{left} {self.pick('+', '*', 'bitXor:')} {right} {self.pick(*MASKS)}",
            f"{left} {self.pick(*MASKS)}",
            f"{left} {self.pick('<<', '>>', 'bitShift:')} {count}",
            f"{left} {self.pick('<<', '>>', 'bitShift:')} ({right} {self.pick('bitAnd: 63', 'rem: 70')})",
            f"{left} {self.pick('//', chr(92) * 2, 'rem:', 'quo:')} {self.pick(right, self.literal(), '10', '7')}",
            f"({left} {self.pick('<', '<=', '=', '>', '~=', '==')} {right}) asBit",
            f"({name} >> {turn} bitOr: {name} << {width - turn}) bitAnd: {2 ** width - 1}",
        ) + ")"

    def number(self, depth: int) -> str:
        if depth <= 0:
            return self.pick(*self.readable) if self.random.random() < 0.7 else self.literal()
        if self.likes_wide and self.random.random() < 0.6:
            return self.bits(min(depth + 1, 3))
        d = depth - 1

        def n() -> str:
            return self.number(d)

        def block(arity: int = 0) -> str:
            return self.block(d, arity, "number")

        forms: list[Callable[[], str]] = [
            lambda: f"{n()} {self.pick('+', '-', '*', '+', '-')} {n()}",
            lambda: f"{n()} {self.pick('+', '-', '*', '/')} {self.literal()}",
            lambda: f"{n()} {self.pick('//', chr(92) * 2, 'rem:', 'quo:', 'max:', 'min:', '/')} {n()}",
            lambda: f"{n()} truncated {self.pick('bitAnd:', 'bitOr:', 'bitXor:')} {n()} truncated",
            lambda: f"{n()} truncated {self.pick('bitShift:', '<<', '>>')} ({n()} truncated \\\\ 70 - 9)",
            lambda: f"{n()} {self.pick('abs', 'negated', 'asFloat', 'abs sqrt', 'truncated', 'yourself')}",
            lambda: f"{self.condition(d)} ifTrue: {block()} ifFalse: {block()}",
            lambda: f"{self.pick('array', 'bytes', 'floats', 'longs', '#(1 2.5 3 4)')} at: {self.index(d)}",
            lambda: f"(text at: {self.index(d)}) value",
            lambda: f"{self.cell(d)} {self.pick('content', 'content', 'twice', 'instVarNamed: #content', 'odd: 1')}",
            lambda: f"({self.cell(d)} == {self.cell(d)}) asBit",
            lambda: f"self repeat: {self.pick('0', '2', f'{n()} truncated rem: 3')} with: {self.cell(d)}"
                    f" do: {self.block(d, 1)}",
            lambda: f"(Array new: {n()} truncated \\\\ 70) size",
            lambda: f"self class tally: (self tame: {n()})",
            lambda: f"[| k | k := 0. [(k := k + 1) < 3 ifTrue: [1 / 0]. {n()}] on: ZeroDivide do: [:e |"
                    " k < 3 ifTrue: [e retry] ifFalse: [e pass]]] value",
            lambda: f"{{{n()}. {n()}. 3. 4}} at: {self.index(d)}",
            lambda: f"({self.pick('Cell', 'OtherCell')} with: {n()}) {self.pick('content', 'twice', 'copy twice')}",
            lambda: f"(({self.condition(d)} ifTrue: [Cell] ifFalse: [OtherCell]) with: {n()}) twice",
            lambda: f"{block(1)} value: {n()}",
            lambda: f"self twice: {block()}",
            lambda: f"{{{n()}. {n()}. 3}} {self.pick('min', 'max', 'sum')}",
            lambda: f"{{{n()}. 2. {n()}}} detect: {self.block(d, 1, 'condition')} ifNone: [0]",
            lambda: f"({{{block(1)}. {block(1)}. [:x :y | x]. #abs}} at: {self.index(d)}) value: {n()}",
            lambda: f"(Array new: 300 withAll: 7) at: {n()} truncated * 100",
            lambda: f"(gate {self.pick('signal; ', 'signal; wait; ', '')}consumeSignal) asBit + gate excessSignals",
            lambda: f"[[gate signal] fork. gate wait. {n()}] value",
            lambda: f"[| back | back := Semaphore new. [3 timesRepeat: [back wait. self note: 1. gate signal]] fork."
                    f" 3 timesRepeat: [back signal. {self.pick('', 'Processor yield.')} gate wait]. {n()}] value",
            lambda: f"{n()} caseOf: {{[0] -> {block()}. {block()} -> [2]. [3] -> {block()}}}"
                    f" {self.pick('', f'otherwise: {block(1)}')}",
            lambda: f"array inject: {self.number(0)} into: [:x :y | self tame: ({block(2)} value: x value: y)]",
            lambda: f"array detect: {self.block(d, 1, 'condition')} ifNone: {block()}",
            lambda: f"{block()} on: {self.pick('ZeroDivide', 'Error')} do: [:e | e return: {n()}]",
            lambda: f"{block()} ensure: {self.block(d)}",
            lambda: f"{block()} ifCurtailed: {self.block(d)}",
            lambda: f"lock critical: {block()}",
            lambda: f"[:out | [{self.condition(d)} ifTrue: [out value]. {n()}] ensure: {self.block(d)}] valueWithExit"
                    " ifNil: [0]",
            lambda: f"(Generator on: [:out | 1 to: 3 do: [:i | out yield: i + {n()}]]) "
                    f"{self.pick('next', 'next; next')}",
            lambda: f"(Generator on: [:out | [out yield: {n()}; yield: {n()}] ensure: {self.block(d)}])"
                    f" inject: 0 into: [:x :y | x + ({block(1)} value: y)]",
            lambda: f"((1 to: 3) inject: {n()} @ 1 into: [:p :i | p + (i @ {n()})]) {self.pick('x', 'y')}",
            lambda: f"[(Warning signal) + {n()}] on: Warning do: [:e | e resume: {n()}]",
            lambda: f"self note: {n()}",
            lambda: f"{n()} perform: (#(#+ #max: #negated #unknown:) at: {self.index(d)}) with: {n()}",
            lambda: f"{self.pick(n(), self.cell(d))} perform: (#(#+ #between:and: #negated #odd:) at: {self.index(d)})"
                    f" withArguments: {self.pick('#()', f'{{{n()}}}', f'({{{n()}. 9}} first: {self.index(d)})')}",
            lambda: f"((('abc' copyWith: ({n()} truncated \\\\ 300) asCharacter) allButFirst: 2) = 'cd') asBit",
            lambda: f"{self.pick(*self.writable)} := self tame: {n()}",
        ]
        if self.method + 1 < self.methods:
            forms += [lambda: f"self m{self.method + 1}: {n()} with: {n()}"] * 2
        return f"({self.random.choice(forms[:2] * 3 + forms)()})"

    def condition(self, depth: int) -> str:
        if depth > 0 and self.random.random() < 0.3:
            rest = self.pick("not", "", "")
            rest = rest or f"{self.pick('and:', 'or:')} {self.block(depth - 1, 0, 'condition')}"
            return f"({self.condition(depth - 1)} {rest})"
        return f"({self.number(depth - 1)} {self.pick('<', '>', '<=', '>=', '=', '~=')} {self.number(depth - 1)})"

    def statement(self, depth: int) -> str:
        variable = self.pick(*self.writable)
        if depth <= 0:
            return f"{variable} := {variable} {self.pick('+', '-')} {self.literal()}"
        d = depth - 1
        i = self.fresh()
        forms: list[Callable[[], str]] = [
            lambda: f"{variable} := self tame: {self.number(depth)}",
            lambda: f"{variable} := {variable} + {self.literal()}",
            lambda: f"self note: {self.number(depth)}",
            lambda: f"array at: {self.index(d)} put: (self tame: {self.number(d)})",
            lambda: f"bytes at: {self.index(d)} put: {self.number(d)} truncated \\\\ 260",
            lambda: f"floats at: {self.index(d)} put: {self.number(d)}",
            lambda: f"weak at: {self.index(d)} put: {self.cell(d)}; at: 1 put: c. self note: weak first content",
            lambda: f"text at: {self.index(d)} put: ({self.number(d)} truncated \\\\ 300) asCharacter",
            lambda: f"{self.cell(d)} {self.pick('content:', 'content:', 'instVarNamed: #content put:')}"
                    f" (self tame: {self.number(d)})",
            lambda: f"{self.cell(d)} add: {self.literal()}",
            lambda: f"d content: (self tame: d content + {self.number(0)}). {variable} := d content",
            lambda: f"{self.pick(*self.cells)} := {self.cell(d)}",
            lambda: f"{self.condition(d)} {self.pick('ifTrue:', 'ifFalse:')} {self.block(d)}",
            lambda: f"{self.condition(d)} ifTrue: [^{self.number(d)}]",
            lambda: f"{self.pick(*RANGES)} do: {self.block(d, 1)}",
            lambda: f"[| {i} | {i} := 0. [({i} := {i} + 1) < 4] whileTrue: {self.block(d)}] value",
            lambda: f"3 timesRepeat: {self.block(d)}",
            lambda: f"{variable} := {self.pick('0', '0.0', 'b')}. 1 to: 4 do: [:{i} |"
                    f" {variable} := self tame: {variable} {self.pick('+', '*', 'max:')} {self.number(d)}]",
            lambda: f"{self.pick('1', '0', 'b')} to: {self.pick('3', '4', 'array size', '(a truncated min: 6)')}"
                    f" by: {self.pick('1', '1', '2', '-1')} do: [:{i} | {i} abs > 9 ifTrue: [^0]."
                    f" s := self tame: s + ({self.pick('array', 'bytes')} at: {i} {self.pick('', '+ 1', '- 1')})]",
            lambda: f"1 to: 3 do: [:{i} | c := Cell with: (self tame: c content + {self.number(d)})."
                    f" {self.statement(d)}]",
            lambda: f"longs at: {self.index(d)} put: {self.number(d)} truncated {self.pick(*MASKS)}",
            lambda: f"{self.pick('array', '(1 to: 3)', '#(1 2.5)', '{a. s. 2}')} do: {self.block(d, 1)}",
        ]
        if self.random.random() < 0.02:
            change = self.pick("self class compile: 'twice: aBlock ^aBlock value'", "self class addInstVarName: #extra",
                               "array become: (Array new: 3 withAll: 1)", "self note: thisContext sender selector size",
                               "c become: (Cell with: 7)", "Processor yield", "ObjectMemory scavenge",
                               f"Cell instanceVariableNames: '{self.pick('content', 'first content')}'")
            return f"log \\\\ 9 = 0 ifTrue: [{change}]"
        return self.random.choice(forms)()

    def program(self) -> str:
        lines = [f"Program subclass: {self.name} ["]
        for self.method in range(self.methods):
            self.readable, self.writable = ["a", "b", "s", "t", "field", "Global"], ["s", "t", "field", "Global"]
            body = [self.statement(3 - min(self.method, 1)) for _ in range(self.random.randint(1, 3))]
            lines.append(f"    m{self.method}: a with: b [ | s t c d | s := a. t := {self.literal()}."
                         f" c := Cell with: b. d := {self.pick('c', 'cell', 'OtherCell with: 1', *EITHER)}.\n        "
                         + ".\n        ".join([*body, "^" + self.number(1)]) + " ]")
        others = WIDE * 3 if self.likes_wide else FLOATS
        awkward = self.random.sample(INTEGERS + others + ["nil", "1/3", "1e25"], 4)
        lines.append(f"    arguments [ ^{{{'. '.join(awkward)}}} ]\n]\n{self.name} new run printNl.\n")
        return "\n".join(lines)


def output(command: list[str], script: Path) -> list[str]:
    run = subprocess.run([*command, str(script)], capture_output=True, text=True, timeout=280, check=False)
    return run.stdout.splitlines() + ([f"exit {run.returncode}: {run.stderr[:200]}"] if run.returncode else [])


def main(tenure: str, first: str, count: str, *flags: str) -> int:
    seeds = range(int(first), int(first) + int(count))
    failed = 0
    for start in range(0, len(seeds), PROGRAMS_PER_RUN):
        batch = seeds[start:start + PROGRAMS_PER_RUN]
        with tempfile.NamedTemporaryFile("w", suffix=".st", delete=False) as file:
            file.write(PRELUDE + "".join(Generator(seed).program() for seed in batch))
        script = Path(file.name)
        expected, got = output([tenure, "--no-jit"], script), output([tenure, "--jit-stress", *flags], script)
        if expected == got and len(got) == len(batch) and not got[-1].startswith("exit"):
            script.unlink()
            continue
        failed += 1
        differences = ((s, e, g) for s, e, g in zip(batch, expected, got) if e != g)
        seed, one, other = next(differences, (0, expected[-1], got[-1]))
        print(f"{script}, seed {seed}:\n  interpreted: {one}\n  compiled:    {other}", flush=True)
    print(f"{len(seeds)} programs, {failed} runs with a difference")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
