"""Numbers are put into printed formulas, and the result is held against that of fractions.

The values are seeded, and lie on the boundaries and where eigenvalues meet as often as not.
"""
import os
import random
import sys
from fractions import Fraction

from running import COMMON, check, exactmc, overrides

EXPRESSIONS = """
stationary(two(u, 1 - v / 2))
stationaries(two(u, v))
hitting_time(two(u, v), [1])
hitting_prob(chain([[1, 0, 0], [u * v, 1 - u, u * (1 - v)], [0, 0, 1]]), [0])
first_passage(metropolis(dist(0..2, [1, s, t]), j -> uniform([(j + 1) % 3, (j + 2) % 3])))
stationary(chain([[(1 + (j * l) % 5 + p * ((j + 2 * l) % 3)) / sum([1 + (j * m) % 5 + p * ((j + 2 * m) % 3) for m in 0..5]) for l in 0..5] for j in 0..5]))
fundamental(lazy(chain([[0, p, 1 - p], [q, 0, 1 - q], [a, 1 - a, 0]])))
asymptotic_variance(T, [x, y])
autocov(two(u, 1/2), [0, x], i)
crosscov(C, g, [1, 0, x], i)
marginal(two(u, v), 0, k)
marginal(stairs, 0, k)
marginal(C, [p, 1 - p, 0], k + B)
matrix(ring)^N
distance(two(u, 1/2), k)
variance(average(T, [0, 1], N))
variance(average(two(u, v), [0, 1], N, start=0))
variance(average(stairs, g, N, start=0))
variance(average(C, g, N, thin=2))
mse(average(P, [0, 1], N, start=1, burn=B))
moment(average(P, [0, x], N, start=0), 3)
ess(average(T, [0, 1], N))
variance(termwise(average(augment(T, j -> bernoulli([u, v][j])), (j, l) -> l, N), (j, l) -> j))
residual_variance(average(augment(P, j -> bernoulli([p, q][j])), (j, l) -> l, N, start=0, burn=B + 1), (j, l) -> j)
variance(average(augment(P, j -> normal(j * x, s)), (j, l) -> l^2, N))
covariance(average(T, [0, 1], N), average(T, [x, 0], N))
probs(law(average(T, [0, 1], 3)))
variance(average(gibbs(normal([0, 0], [[1, a - b], [a - b, 1]])), [1, 0], N, start=[1, 1]))
variance(average(gibbs(normal([0, 0], [[1, p], [p, 1]]), scan="random"), [1, 0], N))
covariance(marginal(gibbs(normal([0, 0], [[1, p], [p, 1]])), [0, 1], N))
iat(gibbs(dist(power_grid([-1, 1], 2), w -> exp(x * w[0] * w[1]))), w -> w[0])
eigenvalues(stairs)
[moment(chi_square(N + 2, scale=s), -1), shrinkage_risk(N, s, x)]
empirical_bayes([s, 1, 2], positive=true)
sum([j * u^j for j in B..k])
sum([max(j, 2) for j in i..N])
derivative(x^k, x)
derivative(marginal(two(u, v), 0, k)[1], u)
sum([autocov(C, g, j) * autocov(R, g, N - j) for j in 0..N])
sum([autocov(C, g, abs(j - k)) for j in 1..N])
derivative(variance(average(two(p, p), [0, 1], N)), p)
limit(N * variance(average(two(u, 1/2), [0, x], N)), N)
[min(x, y, z), abs(x - y), x > y, sqrt(s * t^2), s^x, choose(i, 2)]
""".strip().splitlines()
POINTS = 14

stream = random.Random(os.environ.get("EXACTMC_TEST_SEED", "1"))


def fraction():
    return stream.choice([Fraction(1, 2), Fraction(1, 3), Fraction(stream.randint(1, 22), 23)])


def draw():
    values = {name: fraction() for name in "abpq"}
    values.update({name: stream.choice([0, 1, fraction()]) for name in "uv"})
    values.update({name: stream.choice([0, 1, 4 * fraction() - 2]) for name in "xyz"})
    values.update({name: stream.choice([1, 3 * fraction()]) for name in "st"})
    values.update({name: least + stream.choice([0, 0, 1, 2, 3, 10])
                   for name, least in dict(N=1, k=0, B=0, i=-2).items()})
    return values


printed = exactmc("eval", "-f", COMMON, *EXPRESSIONS)
formulas = printed.stdout.splitlines()
assert len(formulas) == len(EXPRESSIONS), printed.stderr
program = 'import "common.emc"\n' + "".join(f"claim ({f}) == ({e})\n" for f, e in zip(formulas, EXPRESSIONS))
problems = []
for values in (draw() for _ in range(POINTS)):
    results = check(program, *overrides(values))
    assert len(results) == len(EXPRESSIONS) and not any("region" in r and r["region"] for r in results)
    problems += [f"{values}: {r}"[:900] for r in results if r["status"] != "pass"]
print("\n".join(problems))
sys.exit(bool(problems))
