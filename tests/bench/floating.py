"""Proved digits against SciPy's unproved ones: our whole process against its solve alone."""
import math
import os
import resource
from dataclasses import dataclass

import chains
from harness import HERE, Failure, Harness, duration, numbers

# The interpreter that has SciPy; on Debian, from the package python3-scipy.
PYTHON = os.environ.get("SCIPY_PYTHON", "/usr/bin/python3")


@dataclass(frozen=True)
class Race:
    name: str
    size: int
    generator: chains.Generator
    method: str
    required: float
    aim: float
    slow: bool = False


RACES = [
    Race("proved-sparse", 10**6, chains.sparse, "bicgstab", 0.7, 2),
    Race("proved-grid", 300, chains.grid, "superlu", 1, 3),
    Race("proved-grid", 700, chains.grid, "superlu", 1, 4),
]

HEADINGS = ["work", "size", "exactmc", "SciPy", "ratio", "required", "aim", "CPU ratio", "MiB", ""]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(harness: Harness, row: Race) -> list[str]:
    files = harness.chain(row.generator, row.size)
    product = harness.exactmc("eval", "--digits", "12", "-f", harness.model(files.definitions()), "stationary(P)")
    peer = [PYTHON, str(HERE / "scipy_law.py"), files.weights, row.method, "scipy-law"]
    ours, our_cpu, theirs = [], [], []
    for _ in range(min(harness.repeats, 3)):
        before = children_seconds()
        ours.append(harness.run(product, "our-law"))
        our_cpu.append(children_seconds() - before)
        theirs.append([float(seconds) for seconds in numbers(harness.run(peer).output)])
    laws = [[float(entry) for entry in numbers(harness.scratch / name)] for name in ("our-law", "scipy-law")]
    if len(laws[0]) != len(laws[1]) or not all(math.isclose(x, y, rel_tol=1e-5) for x, y in zip(*laws)):
        raise Failure("the outputs differ")
    best = min(ours, key=lambda run: run.seconds)
    their_seconds, their_cpu = map(min, zip(*theirs))
    ratio = their_seconds / best.seconds
    return [row.name, str(row.size), duration(best.seconds), duration(their_seconds), f"{ratio:.1f}",
            str(row.required), str(row.aim), f"{their_cpu / min(our_cpu):.1f}", f"{best.mebibytes:.0f}",
            "short" if ratio < row.required else ""]
