"""How the cost grows, where there is no baseline: each job against another job, or against a budget."""
import math
from dataclasses import dataclass
from typing import Callable, Sequence

import chains
from harness import HERE, Command, Harness, duration, ising_ring

# From a size: the job and, if it has a most ratio, the job that it is held against.
Workload = Callable[[Harness, int], Sequence[Command]]


@dataclass(frozen=True)
class Growth:
    name: str
    size: int
    workload: Workload
    against: str = ""
    most_ratio: float = math.inf
    most_seconds: float = math.inf
    status: int = 0
    slow: bool = False


def small_eval(harness: Harness, _: int) -> Sequence[Command]:
    return [harness.exactmc("eval", "stationary(chain([[3/4, 1/4], [1/3, 2/3]]))"), harness.program("empty")]


def case_library(harness: Harness, _: int) -> Sequence[Command]:
    return [harness.exactmc("check", str(HERE.parent.parent / "cases"))]


def tenfold(generator: chains.Generator) -> Workload:
    def commands(harness: Harness, size: int) -> Sequence[Command]:
        return [harness.on_chain(harness.chain(generator, n), "len(classes(P))", "stationary(P)")
                for n in (size, size // 10)]

    return commands


def protocol(harness: Harness, size: int) -> Sequence[Command]:
    files = harness.chain(chains.protocol, size)
    questions = f"hitting_prob(P, [{size - 1}])", f"hitting_time(P, [{size - 2}, {size - 1}])"
    return [harness.on_chain(files, *questions), harness.on_chain(files, "len(states(P))")]


def ising(scan: str) -> Workload:
    def commands(harness: Harness, spins: int) -> Sequence[Command]:
        model = ising_ring(spins) + f'K = gibbs(ising, scan="{scan}")\nf(s) = sum(s)\n'
        return [harness.evaluate(model, "stationary(K)", "autocov(K, f, 0..20)", "variance(average(K, f, 20))")]

    return commands


def longer_average(harness: Harness, N: int) -> Sequence[Command]:
    files = harness.chain(chains.thousandths, 10)
    return [harness.on_chain(files, f"variance(average(P, f, {n}))") for n in (N, N // 10)]


def fixed_start(harness: Harness, N: int) -> Sequence[Command]:
    files = harness.chain(chains.thousandths, 20)
    return [harness.on_chain(files, f"variance(average(P, f, {N}{start}))") for start in (", start=0", "")]


def fresh_draws(question: str) -> Workload:
    def commands(harness: Harness, N: int) -> Sequence[Command]:
        model = harness.chain(chains.thousandths, 5).definitions() + (
            f"J = augment(P, x -> binomial(2, (x + 1)/7))\ne = average(J, (x, z) -> z^2, {N})\ng(x, z) = x\n")
        return [harness.evaluate(model, asked) for asked in (question, "variance(termwise(e, g))")]

    return commands


def persistent_latent(harness: Harness, N: int) -> Sequence[Command]:
    model = ("J = chain(grid(0..1, 0..1), (x, z) -> joint(bernoulli((1 + 3*z)/5), y -> bernoulli((1 + y + x)/4)))\n"
             f"e = average(J, (x, z) -> x, {N})\ng(x, z) = z\n")
    return [harness.evaluate(model, "residual_variance(e, g)", "variance(pathwise(e, g))")]


def variance_table(harness: Harness, rows: int) -> Sequence[Command]:
    """Against the last row, and as many numbers of the same lengths that cost nothing to find."""
    files = harness.chain(chains.thousandths, 20)
    model = files.definitions() + f'f = load_data("{files.observable}")\n'
    table = harness.exactmc("table", "-f", harness.model(model), "--format", "csv", "--for", f"N in 1..{rows}",
                            "variance(average(P, f, N))")
    return [table, harness.evaluate(model, f"variance(average(P, f, {rows}))", f"[(999/1000)^N for N in 1..{rows}]")]


def theorem(harness: Harness, instances: int) -> Sequence[Command]:
    text = (f'theorem "balance" {{\n  for P in random_chains({instances}, 3)\n'
            "  claim stationary(P) @ P == stationary(P)\n}\n")
    return [harness.exactmc("check", harness.model(text))]


def gaussian(harness: Harness, size: int) -> Sequence[Command]:
    """Both jobs invert the precision once, to state the covariance."""
    random = harness.random("precision")
    Q = [[0] * size for _ in range(size)]
    for i in range(size):
        for j in range(i):
            Q[i][j] = Q[j][i] = random.randint(-2, 2)
    for i, row in enumerate(Q):
        row[i] = 1 + sum(map(abs, row))
    model = f"S = inverse({Q})\nG = gibbs(normal({[0] * size}, S))\n"
    return [harness.evaluate(model, f"asymptotic_variance(G, {[1] * size})"), harness.evaluate(model, "S[0][0]")]


def to_ten_digits(command: Command) -> Command:
    return [*command, "--digits", "10"]


def digits_on(generator: chains.Generator, states: int, question: str, against: Callable[[int], int]) -> Workload:
    """The question, with {} for the size, on one chain."""
    def commands(harness: Harness, size: int) -> Sequence[Command]:
        files = harness.chain(generator, states)
        return [to_ten_digits(harness.on_chain(files, question.format(n))) for n in (size, against(size))]

    return commands


def digits_of(model: str, question: str, *against: Callable[[int], int]) -> Workload:
    """The model and the question may name the size n."""
    def commands(harness: Harness, size: int) -> Sequence[Command]:
        sizes = [size, *(other(size) for other in against)]
        return [to_ten_digits(harness.evaluate(f"n = {n}\n{model}\n", question)) for n in sizes]

    return commands


def digits_table(question: str) -> Workload:
    def commands(harness: Harness, rows: int) -> Sequence[Command]:
        files = harness.chain(chains.dense, 10)
        model = harness.model(files.definitions() + f'f = load_data("{files.observable}")\n')
        return [to_ten_digits(harness.exactmc("table", "-f", model, "--format", "csv", "--for", f"t in 1..{n}", question))
                for n in (rows, rows // 10)]

    return commands


def tenth(size: int) -> int:
    return size // 10


RING = "P = chain(0..n - 1, x -> dist([(x - 1) % n, x, (x + 1) % n], [1, 2, 1]))"
SHUFFLE = ("insert(deck, k) = [deck[i + 1] if i < k else deck[0] if i == k else deck[i] for i in 0..n - 1]\n"
           "P = chain(permutations(1..n), deck -> uniform([insert(deck, k) for k in 0..n - 1]))")
SPINS = "target = dist(power_grid([-1, 1], n), s -> exp(0.4 * sum([s[i] * s[(i + 1) % n] for i in 0..n - 1])))"
QUEUE = "P = chain(0..n - 1, x -> dist([max(x - 1, 0), min(x + 1, n - 1)], [3, 2]))"
HIDDEN = "P = chain(0..3, x -> dist(0..3, [1 + (3 * x + y * y) % 7 for y in 0..3]))\nseen = [t * t % 7 % 2 for t in 1..n]"

GROWTH = [
    Growth("small-eval", 2, small_eval, "an empty program", 1.5),
    Growth("case-library", 1, case_library, most_seconds=5),
    Growth("huge-reversible", 10**6, tenfold(chains.reversible_band), "a tenth of the states", 30, slow=True),
    Growth("huge-doubly-stochastic", 10**6, tenfold(chains.sparse_doubly_stochastic), "a tenth of the states", 30, slow=True),
    Growth("huge-banded", 10**6, tenfold(chains.circulating_band), "a tenth of the states", 30, slow=True),
    Growth("nearly-acyclic", 12000, protocol, "loading the file", 10),
    Growth("ising-sweep", 16, ising("systematic")),
    Growth("ising-random-scan", 16, ising("random")),
    Growth("longer-average", 10**5, longer_average, "a tenth of N", 50),
    Growth("longer-average", 10**6, longer_average, "a tenth of N", 50),
    Growth("fixed-start", 10**4, fixed_start, "from stationarity", 10),
    Growth("fresh-residual", 10**5, fresh_draws("residual_variance(e, g)"), "termwise", 1.5),
    Growth("fresh-pathwise", 10**5, fresh_draws("variance(pathwise(e, g))"), "termwise", 1.5),
    Growth("persistent-latent", 16, persistent_latent, most_seconds=10),
    Growth("persistent-refused", 100, persistent_latent, most_seconds=0.1, status=3),
    Growth("variance-table", 1000, variance_table, "last row and printing", 10),
    Growth("theorem-instances", 20000, theorem, most_seconds=1),
    Growth("gaussian-asymptotic", 50, gaussian, "one inversion", 10),
    Growth("digits-variance", 10**12, digits_on(chains.dense, 50, "variance(average(P, f, {}))", lambda _: 100), "N = 100", 5),
    Growth("digits-fixed-start", 10**12, digits_on(chains.dense, 50, "variance(average(P, f, {}, start=0))", lambda _: 100), "N = 100", 5),
    Growth("digits-distance", 100, digits_on(chains.dense, 100, "distance(P, {})", lambda _: 2), "t = 2", 10),
    Growth("digits-moment", 10**12, digits_on(chains.dense, 50, "moment(average(P, f, {}), 4)", math.isqrt), "the square root of N", 4),
    Growth("digits-mixing-ring", 1000, digits_of(RING, "mixing_time(P, 1/4)"), most_seconds=10),
    Growth("digits-mixing-shuffle", 7, digits_of(SHUFFLE, "mixing_time(P, 1/4)"), most_seconds=10),
    *(Growth("digits-glauber-rate", spins, digits_of(SPINS, 'convergence_rate(gibbs(target, scan="random"))'), most_seconds=10)
      for spins in (8, 9)),
    Growth("digits-gibbs-variance", 16, digits_of(SPINS, "asymptotic_variance(gibbs(target), s -> sum(s))", lambda n: n - 4), "four spins fewer", 30),
    Growth("digits-likelihood", 10**6, digits_of(HIDDEN, "likelihood(P, x -> x % 2, seen)", tenth), "a tenth of the data", 15),
    Growth("digits-smooth", 10**6, digits_of(HIDDEN, "smooth(P, x -> x % 2, seen)", tenth), "a tenth of the data", 15),
    Growth("digits-distance-table", 10**4, digits_table("distance(P, t)"), "a tenth of the rows", 15),
    Growth("digits-variance-table", 10**4, digits_table("variance(average(P, f, t, start=0))"), "a tenth of the rows", 15),
    Growth("digits-birth-death", 10**6, digits_of(QUEUE, "mean(P, x -> x)", tenth), "a tenth of the states", 15),
    Growth("digits-binomial-tail", 10**6, digits_of("", "prob(binomial(n, 1/3), k -> 100 * k > 34 * n)", tenth), "a tenth of the trials", 15),
]

MOST_MEBIBYTES = 1024
HEADINGS = ["work", "size", "time", "MiB", "against", "its time", "ratio", "at most", ""]


def measure(harness: Harness, row: Growth) -> list[str]:
    own, *others = harness.race(row.workload(harness, row.size), row.status)
    cells = [row.name, str(row.size), duration(own.seconds), f"{own.mebibytes:.0f}", row.against]
    short = own.mebibytes > MOST_MEBIBYTES or own.seconds > row.most_seconds
    if others:
        ratio = own.seconds / others[0].seconds
        short = short or ratio > row.most_ratio
        cells += [duration(others[0].seconds), f"{ratio:.1f}", f"{row.most_ratio:g}"]
    else:
        cells += ["", "", f"{row.most_seconds:g} s" if row.most_seconds < math.inf else "1 GiB"]
    return [*cells, "short" if short else ""]
