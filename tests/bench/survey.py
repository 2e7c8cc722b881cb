"""Every built-in and command, and the main C calls, on a small and a large input."""
import json
import re
import subprocess
from dataclasses import dataclass
from typing import Callable

import chains
from harness import HERE, Command, Failure, Harness, duration, ising_ring

SMALL = 4
CHAINS = {"Dense": chains.dense, "Sparse": chains.sparse, "Even": chains.sparse_doubly_stochastic,
          "Thousandths": chains.thousandths, "Band": chains.reversible_band, "Protocol": chains.protocol}
HEADINGS = ["work", "large n", "small", "large", "MiB", "10 digits", "what"]


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    what: str
    command: Callable[[Harness, int], Command]
    slow: bool = False


def write_marked_model(harness: Harness, n: int) -> str:
    """A path of n states in Storm's format, with a label and rewards."""
    states = "".join(f"state {i} [{i % 7}] {'even' if i % 2 == 0 else ''}\n\taction 0\n\t\t{(i + 1) % n} : 1\n"
                     for i in range(n))
    return harness.write(f"marked-{n}.drn", f"@type: DTMC\n@parameters\n\n@reward_models\ncost\n@nr_states\n{n}\n@model\n{states}")


def write_network(harness: Harness, n: int) -> str:
    """A path of n variables with two states, in BIF."""
    variables = "".join(f"variable v{i} {{ type discrete [ 2 ] {{ a, b }}; }}\n" for i in range(n))
    tables = "".join(f"probability ( v{i} | v{i - 1} ) {{ (a) 0.9, 0.1; (b) 0.25, 0.75; }}\n" for i in range(1, n))
    return harness.write(f"network-{n}.bif", variables + "probability ( v0 ) { table 0.3, 0.7; }\n" + tables)


def definitions(harness: Harness, n: int, expression: str) -> str:
    """The inputs that the expression names, at size n; the others are never evaluated."""
    text = f"n = {n}\nexamples = {json.dumps(str(HERE.parent.parent / 'cases' / 'examples'))}\n"
    for name, generator in CHAINS.items():
        if re.search(rf"\b{name}\b", expression):
            text += harness.chain(generator, n).definitions(name)
    if "Marked" in expression:
        text += f'Marked = load("{write_marked_model(harness, n)}")\n'
    if "network" in expression:
        text += f'network = "{write_network(harness, n)}"\n'
    if "numbers" in expression:
        text += f'numbers = "{harness.chain(chains.sparse, n).observable}"\n'
    if "walks" in expression:
        lines = "".join(" ".join(f"s{(i * i + k * k * k) % 47}" for i in range(min(n, 1000))) + "\n" for k in range(1 + n // 1000))
        text += f'walks = "{harness.write(f"walks-{n}.txt", lines)}"\n'
    if "ising" in expression:
        text += ising_ring(n)
    return text + (HERE / "inputs.emc").read_text()


def builtin(line: str) -> Entry:
    name, size, expression = line.split(maxsplit=2)
    return Entry(name, int(size), expression,
                 lambda harness, n: harness.evaluate(definitions(harness, n, expression), expression))


def run_check(harness: Harness, n: int) -> Command:
    return harness.exactmc("check", harness.model("".join(f"claim {k}/3 + {k}/6 == {k}/2\n" for k in range(n))))


def run_analyze(harness: Harness, n: int) -> Command:
    values = str([i % 10 for i in range(n)])
    return harness.exactmc("analyze", harness.chain(chains.thousandths, n).weights, "--normalize", "--values", values, "-n", "100")


def run_explain(harness: Harness, n: int) -> Command:
    return harness.exactmc("explain", "-f", harness.model(definitions(harness, n, "")), "raw", "--given", "seen")


def run_table(harness: Harness, n: int) -> Command:
    return harness.exactmc("table", "-f", harness.model(definitions(harness, n, "")), "--for", f"N in 1..{n}",
                           "variance(average(Three, x -> x, N))")


def run_compare(harness: Harness, n: int) -> Command:
    theirs = harness.write(f"theirs-{n}.txt", "".join(f"{1 / k!r}\n" for k in range(1, n + 1)))
    return harness.exactmc("compare", f"[1/k for k in 1..{n}]", theirs)


def run_audit(harness: Harness, n: int) -> Command:
    draws = harness.random("draws").choices(range(4), k=100 * n)
    path = harness.write("draws.txt", "".join(f"{state}\n" for state in draws))
    return harness.exactmc("audit", "chain(0..3, x -> uniform(0..3))", path)


COMMANDS = [
    Entry("check", 20000, "n claims", run_check),
    Entry("eval", 100000, "a list of n", lambda harness, n: harness.exactmc("eval", f"[k/7 for k in 1..{n}]")),
    Entry("analyze", 200, "n dense states, with values", run_analyze),
    Entry("explain", 200, "an average of n terms", run_explain),
    Entry("table", 2000, "n variances", run_table),
    Entry("compare", 100000, "n doubles", run_compare),
    Entry("audit", 2000, "100 n draws", run_audit),
    Entry("help", 0, "one function; all", lambda harness, n: harness.exactmc("help", *(["mean"] if n else ["--format", "json"]))),
]


def entries() -> list[Entry]:
    lines = (HERE / "builtins.txt").read_text().splitlines()
    return [builtin(line) for line in lines if line and not line.startswith("#")] + COMMANDS


def output_of(command: Command) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def require_complete(harness: Harness) -> None:
    """Fails if `exactmc help` lists a function or a command that has no entry."""
    listed = {json.loads(line)["name"] for line in output_of(harness.exactmc("help", "--format", "json")).splitlines()}
    commands = output_of(harness.exactmc("help")).split("Commands:\n")[1].split("\n\n")[0]
    listed |= {line.split()[0] for line in commands.splitlines()}
    missing = listed - {entry.name for entry in entries()}
    if missing:
        raise Failure("no benchmark for " + ", ".join(sorted(missing)))


def measure(harness: Harness, entry: Entry) -> list[str]:
    command = entry.command(harness, entry.size)
    rounded = [[*command, "--digits", "10"]] if command[1] in ("eval", "table", "analyze") else []
    small, large, *to_digits = harness.race([entry.command(harness, SMALL), command, *rounded])
    return [entry.name, str(entry.size), duration(small.seconds), duration(large.seconds), f"{large.mebibytes:.0f}",
            "".join(duration(run.seconds) for run in to_digits), entry.what]


def library_calls(harness: Harness) -> list[list[str]]:
    lines = output_of(harness.program("calls", str(harness.seed), str(harness.threads))).splitlines()
    return [line.split("\t") for line in lines]
