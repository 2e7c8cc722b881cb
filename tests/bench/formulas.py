"""Formulas against FLINT. The command prints all entries, and FLINT the last, which must agree."""
import re
from dataclasses import dataclass
from typing import Callable

from comparisons import ratio_cells
from harness import Command, Failure, Harness

PRIME = 2**61 - 1
System = list[list[str]]  # the rows of [A b]


@dataclass(frozen=True)
class Problem:
    command: Command
    system: System
    variables: list[str]  # as the command prints them; FLINT has x1, x2, ...
    factor: str = "1"  # by which FLINT's last entry is multiplied
    place: int = -1  # of that entry in the command's list


@dataclass(frozen=True)
class Formula:
    name: str
    size: int
    problem: Callable[[Harness, int], Problem]
    required: int
    aim: int
    slow: bool = False


def balance(weights: System, totals: list[str]) -> System:
    """For y = pi / total: the flow into each state but the last is that out of it, and pi sums to 1."""
    n = len(weights)
    rows = [[f"{weights[i][j]}-({totals[i]})" if i == j else weights[i][j] for i in range(n)] + ["0"]
            for j in range(n - 1)]
    return rows + [totals + ["1"]]


def dense(parameters: int) -> Callable[[Harness, int], Problem]:
    def problem(harness: Harness, n: int) -> Problem:
        random = harness.random(f"formulas {parameters}")
        names = [f"x{k + 1}" for k in range(parameters)]
        terms = [[[random.randint(1, 100) for _ in range(parameters + 1)] for _ in range(n)] for _ in range(n)]

        def linear(c: list[int]) -> str:
            return "+".join([str(c[0]), *(f"{k}*{name}" for k, name in zip(c[1:], names))])

        weights = [[linear(c) for c in row] for row in terms]
        totals = [linear([sum(column) for column in zip(*row)]) for row in terms]
        model = (f"real {', '.join(names)} where {' and '.join(name + ' > 0' for name in names)}\n"
                 f"W = [{', '.join('[' + ', '.join(row) + ']' for row in weights)}]\n"
                 "P = chain([w / sum(w) for w in W])\n")
        return Problem(harness.evaluate(model, "stationary(P)"), balance(weights, totals), names, totals[-1])

    return problem


def any_chain(harness: Harness, n: int) -> Problem:
    pairs = [(i, j) for i in range(n) for j in range(n) if i != j]
    weights = [[f"x{pairs.index((i, j)) + 1}" if i != j else "0" for j in range(n)] for i in range(n)]
    system = balance(weights, ["+".join(row) for row in weights])
    system[-1] = ["1"] * (n + 1)
    return Problem(harness.evaluate(f"Q = any_chain({n})\n", "stationary(Q)"), system,
                   [f"Q[{i}][{j}]" for i, j in pairs])


def ruin(harness: Harness, n: int) -> Problem:
    model = ("real x1 where 0 < x1 < 1\n"
             f"W = chain(0..{n + 1}, x -> point(x) if x in [0, {n + 1}] else dist([x - 1, x + 1], [1 - x1, x1]))\n")
    system = [[{-1: "x1-1", 0: "1", 1: "-x1"}.get(j - i, "0") for j in range(n)] + ["1"] for i in range(n)]
    return Problem(harness.evaluate(model, f"hitting_time(W, [0, {n + 1}])"), system, ["x1"], place=-2)


FORMULAS = [
    Formula("formula-one-parameter", 60, dense(1), 5, 30),
    Formula("formula-two-parameters", 20, dense(2), 3, 20),
    Formula("formula-any-chain", 6, any_chain, 1, 3),
    Formula("formula-ruin", 200, ruin, 10, 50),
]


def value_of(text: str, point: dict[str, int]) -> int:
    """Of an expression in + - * / ^, modulo the prime."""
    tokens = re.findall(r"\w+(?:\[\d+\])*|\S", text)[::-1]

    def take(*wanted: str) -> str:
        return tokens.pop() if tokens and tokens[-1] in wanted else ""

    def power() -> int:
        word = tokens.pop()
        x = -power() if word == "-" else total() if word == "(" else point[word] if word in point else int(word)
        if word == "(":
            take(")")
        return pow(x, int(tokens.pop()), PRIME) if take("^") else x

    def product() -> int:
        x = power()
        while operator := take("*", "/"):
            x = x * pow(power(), 1 if operator == "*" else -1, PRIME) % PRIME
        return x

    def total() -> int:
        x = product()
        while operator := take("+", "-"):
            x += product() * (1 if operator == "+" else -1)
        return x % PRIME

    return total()


def measure(harness: Harness, row: Formula) -> list[str]:
    problem = row.problem(harness, row.size)
    words = [str(len(problem.system)), str(len(problem.variables)), *(x for line in problem.system for x in line)]
    text = " ".join(words)
    ours, theirs = harness.race([problem.command, harness.program("formula_baseline", harness.write("system", text))])
    random = harness.random("point")
    point = {}
    for k, name in enumerate(problem.variables):
        point[name] = point[f"x{k + 1}"] = random.randrange(PRIME)
    entry = ours.output.read_text().strip()[1:-1].split(", ")[problem.place]
    if value_of(entry, point) != value_of(f"{theirs.output.read_text()}*({problem.factor})", point):
        raise Failure("the outputs differ")
    return ratio_cells(row.name, row.size, ours, theirs, row.required, row.aim)
