"""The language's functions, made from the command's own table of them."""

from __future__ import annotations

import functools
import json
import subprocess
from typing import Any, Callable

from ._engine import Error, program
from ._files import as_chain, is_matrix
from ._values import Wire, ask, call, evaluate, plain

Row = dict[str, str]
HELP = "{name}({parameters})\n    {meaning}\n    Example: {example}\n    gives    {result}"


@functools.cache
def table() -> dict[str, list[Row]]:
    done = subprocess.run([program(), "help", "--format", "json"], capture_output=True)
    if done.returncode:
        raise Error(f"{program()} does not run: {done.stderr.decode(errors='replace').strip()}")
    rows: dict[str, list[Row]] = {}
    for row in map(json.loads, done.stdout.splitlines()):
        rows.setdefault(row["name"], []).append(row)
    return rows


def _from_matrix(name: str, /, *arguments: Any, **named: Any) -> Any:
    """chain or ctmc, which also take states and a function."""
    key = "matrix" if name == "chain" else "Q"
    if not arguments and key in named:
        arguments = (named.pop(key),)
    if not arguments or any(map(callable, [*arguments[1:], *named.values()])):
        return call(name, *arguments, **named)
    is_renamed = len(arguments) > 1 or named.get("states") is not None
    reading = {key: named.pop(key) for key in ("normalize", "columns", "decimals") if key in named}
    P = as_chain(arguments[0], not is_renamed, reading, name)
    if isinstance(P, Wire) and P["call"] == name and len(arguments) == 1 and not named:
        return ask(P)["value"]
    return call(name, P, *arguments[1:], **named)


def _in_state_order(x: Any, P: Any) -> Any:
    """A Series that is indexed by the chain's states, in their order."""
    if hasattr(x, "iloc") and x.ndim == 1 and type(x.index).__name__ != "RangeIndex":
        states = call("states", P)
        if len(x) == len(states) and set(x.index) == set(states):
            return list(map(dict(zip(x.index, plain(x))).get, states))
    return x


def _with_chains(name: str, takes_chain: bool, /, *arguments: Any, **named: Any) -> Any:
    """Wherever a transition matrix is meant, its floats go through the rules for decimals."""
    if takes_chain and arguments:
        arguments = (as_chain(arguments[0]), *arguments[1:])
    if name == "metropolis" and len(arguments) > 1:
        arguments = (arguments[0], _proposal(arguments[1]), *arguments[2:])
    conversions: dict[str, Callable[[Any], Any]] = {"P": as_chain, "proposal": _proposal}
    named = {key: conversions[key](x) if key in conversions else x for key, x in named.items()}
    first = arguments[0] if arguments else named.get("P")
    if isinstance(first, Wire) or getattr(first, "_kind", "").endswith(" chain"):
        arguments = tuple(_in_state_order(x, first) for x in arguments)
        named = {key: _in_state_order(x, first) for key, x in named.items()}
    return call(name, *arguments, **named)


def _proposal(Q: Any) -> Any:
    return Wire(call="matrix", arguments=[as_chain(Q)]) if is_matrix(Q) else Q


def _as_runs(x: Any) -> Any:
    """A frame has a row for each draw, and so a column for each run."""
    return x.T if hasattr(x, "columns") else x


@functools.cache
def _function(name: str) -> Callable[..., Any]:
    rows = table()[name]
    takes_chain = any(row["parameters"].split(",")[0] in ("P", "J") for row in rows)
    takes_runs = rows[0]["parameters"].split(",")[0] == "runs"

    def function(*arguments: Any, **named: Any) -> Any:
        if takes_runs:
            arguments = tuple(map(_as_runs, arguments))
            named = {key: _as_runs(x) for key, x in named.items()}
        if name in ("chain", "ctmc"):
            return _from_matrix(name, *arguments, **named)
        return _with_chains(name, takes_chain, *arguments, **named)

    function.__module__, function.__name__, function.__qualname__ = "exactmc", name, name
    function.__doc__ = "\n\n".join(HELP.format_map(row) for row in rows)
    return function


def look_up(name: str) -> Any:
    if name.startswith("_") or name not in table():
        raise AttributeError(f"module 'exactmc' has no attribute {name!r}")
    return _function(name) if table()[name][0]["parameters"] else evaluate(name)
