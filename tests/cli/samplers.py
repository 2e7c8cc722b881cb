"""Samplers with planted faults. Usage: samplers.py KIND FAULT SEED [STEPS [FORMAT]]"""
import math
import random
import sys

kind, fault, seed = sys.argv[1:4]
steps = int(sys.argv[4]) if len(sys.argv) > 4 else 20000
form = sys.argv[5] if len(sys.argv) > 5 else "%.6g"
random.seed(int(seed))


def noise():
    return random.uniform(-1, 1) * math.sqrt(3) if fault == "uniform" else random.gauss(0, 1)


def gaussian(x, random_scan=False):
    """Gibbs for means 1 and -2, variances 1 and covariance 1/2."""
    old, mean = list(x), [1, -2]
    for i in [random.random() < (0.55 if fault == "lopsided" else 0.5)] if random_scan else [0, 1]:
        other = (old if fault == "stale" else x)[1 - i]
        x[i] = mean[i] + (other - mean[1 - i]) / 2 + noise() * (0.75 if fault == "variance" else math.sqrt(0.75))


def spins(s):
    """A sweep round a ring, on which each pair of equal neighbours doubles the weight."""
    old = list(s)
    for i in range(len(s)):
        seen = old if fault == "stale" else s
        p = [0.2, 0.5, 0.8][seen[i - 1] + seen[(i + 1) % len(s)]]
        p += {"up": 0.02, "warm": (0.5 - p) / 15, "alternate": 0.02 * (-1) ** i,
              "sticky": 0.04 * s[i] - 0.02, "one": 0.04 * (i == 5)}.get(fault, 0)
        s[i] = int(random.random() < p)


if kind == "ends":  # a few steps from each line of the input
    for line in sys.stdin:
        x = [float(field) for field in line.split(",")]
        for _ in range(3):
            gaussian(x)
        print(",".join(form % value for value in x))
else:
    x = [0] * int(kind[5:]) if kind.startswith("spins") else [0.5, 0.5]
    for t in range(steps + 1):
        print(",".join(form % value for value in x))
        spins(x) if kind.startswith("spins") else gaussian(x, kind == "random")
