"""The command against FLINT, as whole processes whose outputs must agree."""
from dataclasses import dataclass
from decimal import Decimal
from typing import Callable, Sequence

import chains
from harness import Command, Failure, Harness, Timing, duration, ising_ring, numbers

# From a size: the command, and the baselines, of which the fastest counts.
Workload = Callable[[Harness, int], Sequence[Command]]


@dataclass(frozen=True)
class Comparison:
    name: str
    size: int
    workload: Workload
    required: int = 1
    aim: int | None = None
    slow: bool = False


def job(generator: chains.Generator, expression: str, *baselines: str, parameter: int = 0) -> Workload:
    def commands(harness: Harness, size: int) -> Sequence[Command]:
        files = harness.chain(generator, size)
        product = harness.on_chain(files, expression.format(parameter=parameter, last=size - 1))
        return [product, *(harness.baseline(name, parameter, files) for name in baselines)]

    return commands


def stationary(generator: chains.Generator) -> Workload:
    return job(generator, "stationary(P)", "stationary")


def variance(generator: chains.Generator, N: int, *ways: str) -> Workload:
    return job(generator, "variance(average(P, f, {parameter}))", *(f"variance-{way}" for way in ways), parameter=N)


def marginal(generator: chains.Generator, t: int, way: str) -> Workload:
    return job(generator, "marginal(P, 0, {parameter})", f"marginal-{way}", parameter=t)


def hitting_times(generator: chains.Generator) -> Workload:
    return job(generator, "hitting_time(P, [{last}])", "hitting-times")


def gibbs(generator: chains.Generator, scan: str) -> Workload:
    """The command starts from the target; the baseline is handed the matrix."""

    def commands(harness: Harness, spins: int) -> Sequence[Command]:
        files = harness.chain(generator, spins)
        question = f'asymptotic_variance(gibbs(ising, scan="{scan}"), load_data("{files.observable}"))'
        return [harness.evaluate(ising_ring(spins), question), harness.baseline("asymptotic-variance", 0, files)]

    return commands


def doubles(harness: Harness, size: int) -> Sequence[Command]:
    """The command reads a table of doubles; the baseline is handed each row as integers."""
    random = harness.random("doubles")
    table = []
    for _ in range(size):
        row = [random.random() for _ in range(size)]
        total = sum(row)
        table.append([repr(x / total) for x in row])
    path = harness.write("doubles.csv", "".join(",".join(row) + "\n" for row in table))

    def integers(row: list[str]) -> chains.Row:
        places = max(-int(Decimal(text).as_tuple().exponent) for text in row)
        return [(j, int(Decimal(text).scaleb(places))) for j, text in enumerate(row)]

    files = harness.write_rows("doubles", map(integers, table))
    return [harness.exactmc("eval", f'stationary(load("{path}"))'), harness.baseline("stationary", 0, files)]


def target(harness: Harness, spins: int) -> Sequence[Command]:
    return [harness.evaluate(ising_ring(spins), "probs(ising)"), harness.baseline("ising-ring", spins, None)]


MIXING_TIME = "mixing_time(P, 1/{parameter})"
LAW = "probs(law(average(P, f, {parameter}, start=0)))"

COMPARISONS = [
    Comparison("stationary-dense", 200, stationary(chains.dense), 3, 6),
    Comparison("stationary-dense", 500, stationary(chains.dense)),
    Comparison("stationary-dense", 1000, stationary(chains.dense), 8, 20),
    Comparison("stationary-53-bit", 300, stationary(chains.dense_53_bits), 2, 5),
    Comparison("stationary-doubles", 300, doubles, 2, 5),
    Comparison("stationary-sparse", 1000, stationary(chains.sparse), 15, 50),
    Comparison("stationary-sparse", 3000, stationary(chains.sparse), 50, 120, slow=True),
    Comparison("stationary-grid", 30, stationary(chains.grid), 20, 50),
    Comparison("stationary-grid", 60, stationary(chains.grid), 75, 150, slow=True),
    Comparison("stationary-birth-death", 2000, stationary(chains.birth_death), 150, 400, slow=True),
    Comparison("asymptotic-dense", 500, job(chains.dense, "asymptotic_variance(P, f)", "asymptotic-variance"), 5, 15),
    Comparison("asymptotic-gibbs-random", 10, gibbs(chains.gibbs_random_scan, "random"), 5, 30),
    Comparison("asymptotic-gibbs-sweep", 10, gibbs(chains.gibbs_sweep, "systematic"), 5, 30),
    Comparison("variance-N100000", 10, variance(chains.dense_doubly_stochastic, 10**5, "powers", "series"), 2, 5),
    Comparison("variance-N10000", 50, variance(chains.dense_doubly_stochastic, 10**4, "powers", "series"), 2, 5),
    Comparison("variance-N1000", 200, variance(chains.dense_doubly_stochastic, 1000, "powers", "series"), 4, 15),
    Comparison("variance-N1000-sparse", 1000, variance(chains.sparse_doubly_stochastic, 1000, "steps"), 4, 15),
    Comparison("variance-N100000-uneven", 10, variance(chains.thousandths, 10**5, "series")),
    Comparison("variance-N1000-uneven", 100, variance(chains.thousandths, 1000, "steps", "series")),
    Comparison("hitting-dense", 500, hitting_times(chains.dense)),
    Comparison("hitting-sparse", 1000, hitting_times(chains.sparse)),
    Comparison("hitting-birth-death", 600, hitting_times(chains.birth_death)),
    Comparison("fundamental-dense", 100, job(chains.dense, "fundamental(P)", "fundamental")),
    Comparison("fundamental-sparse", 150, job(chains.sparse, "fundamental(P)", "fundamental")),
    Comparison("marginal-t100000", 10, marginal(chains.thousandths, 10**5, "powers")),
    Comparison("marginal-t3000", 50, marginal(chains.thousandths, 3000, "steps")),
    Comparison("marginal-t500-sparse", 1000, marginal(chains.sparse_doubly_stochastic, 500, "steps")),
    Comparison("mixing-dense", 50, job(chains.thousandths, MIXING_TIME, "mixing-time", parameter=10**18)),
    Comparison("mixing-birth-death", 12, job(chains.birth_death, MIXING_TIME, "mixing-time", parameter=100)),
    Comparison("law-N200", 10, job(chains.thousandths, LAW, "law", parameter=200)),
    Comparison("target-ising", 16, target),
]

HEADINGS = ["work", "size", "exactmc", "FLINT", "ratio", "required", "aim", "MiB", "FLINT MiB", ""]


def compare(harness: Harness, row: Comparison) -> list[str]:
    product, *baselines = harness.race(row.workload(harness, row.size))
    answer = numbers(product.output)
    if not answer or any(numbers(other.output) != answer for other in baselines):
        raise Failure("the outputs differ")
    best = min(baselines, key=lambda run: run.seconds)
    return ratio_cells(row.name, row.size, product, best, row.required, row.aim)


def ratio_cells(name: str, size: int, ours: Timing, theirs: Timing, required: int, aim: int | None) -> list[str]:
    ratio = theirs.seconds / ours.seconds
    return [name, str(size), duration(ours.seconds), duration(theirs.seconds), f"{ratio:.1f}",
            str(required), str(aim or ""), f"{ours.mebibytes:.0f}", f"{theirs.mebibytes:.0f}",
            "short" if ratio < required else ""]
