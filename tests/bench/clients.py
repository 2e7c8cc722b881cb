"""The Python and R packages, each against the command that does the same work."""
import os
import subprocess
from array import array
from typing import Iterator

from harness import HERE, Failure, Harness, duration

HEADINGS = ["work", "client", "package", "command", "ratio", "at most", ""]
STATES, SPINS = 500, 16

# Each prints the best time of each row's work, with the engine already started.
PYTHON = f"""
import logging, timeit
import exactmc as emc
import numpy as np

logging.disable()
matrix, spins = np.fromfile("dense.bin").reshape({STATES}, -1), emc.power_grid([0, 1], {SPINS})
uniform = emc.uniform(spins)
for work, number in [(lambda: emc.choose(4, 2), 1000),
                     (lambda: emc.period(emc.chain(matrix, states=range(1, {STATES} + 1))), 1),
                     (lambda: emc.mean(uniform, lambda s: s[0] * s[1]), 1)]:
    print(min(timeit.repeat(work, number=number, repeat=5)) / number)
"""
R = f"""
library(exactmc)
P <- matrix(readBin("dense.bin", "double", {STATES}^2), {STATES}, byrow = TRUE)
uniform <- emc$evaluate("uniform(power_grid(0..1, {SPINS}))")
best <- function(work, number = 1, times = 5) {{
  seconds <- replicate(times, system.time(for (i in 1:number) suppressMessages(work()))[[3]])
  writeLines(format(min(seconds) / number))
}}
best(function() emc$choose(4, 2), 1000)
best(function() emc$period(emc$chain(P, states = 1:{STATES})))
best(function() emc$mean(uniform, function(s) s[1] * s[2]), times = 2)
"""


def write_matrix(harness: Harness) -> None:
    stream = harness.random("clients")
    weights = [[stream.random() for _ in range(STATES)] for _ in range(STATES)]
    rows = [[x / total for x in row] for row, total in zip(weights, map(sum, weights))]
    harness.write("dense.csv", "".join(",".join(map(repr, row)) + "\n" for row in rows))
    (harness.scratch / "dense.bin").write_bytes(array("d", [x for row in rows for x in row]).tobytes())


def output_of(harness: Harness, *command: str) -> str:
    settings = {"EXACTMC": str(harness.build / "exactmc"), "OMP_NUM_THREADS": str(harness.threads),
                "PYTHONPATH": str(HERE.parents[1] / "src" / "python"), "R_LIBS": str(harness.scratch)}
    done = subprocess.run(command, cwd=harness.scratch, env={**os.environ, **settings},
                          capture_output=True, text=True)
    if done.returncode:
        raise Failure(f"{command[0]} failed; .ci/clients installs what the packages need\n{done.stderr[-600:]}")
    return done.stdout


def measure(harness: Harness) -> Iterator[list[str]]:
    write_matrix(harness)
    rows = [("small-call", "choose(4, 2)", 0.1), ("chain-from-array", 'period(load("dense.csv"))', 2),
            ("function-65536", f"mean(uniform(power_grid(0..1, {SPINS})), s -> s[0] * s[1])", None)]
    commands = harness.race([harness.exactmc("eval", expression) for _, expression, _ in rows])
    output_of(harness, "R", "CMD", "INSTALL", "--no-docs", str(HERE.parents[1] / "src" / "r"))
    python = os.environ.get("PEER_PYTHON", "/usr/bin/python3")
    for client, command in ("Python", [python, "-B", "-c", PYTHON]), ("R", ["Rscript", harness.write("clients.R", R)]):
        for (name, _, most), theirs, text in zip(rows, commands, output_of(harness, *command).split()):
            ratio = float(text) / theirs.seconds
            shown = duration(float(text)) if float(text) >= 1e-3 else f"{float(text) * 1e6:.0f} µs"
            yield [name, client, shown, duration(theirs.seconds), f"{ratio:.3f}",
                   str(most or ""), "short" if most and ratio > most else ""]
