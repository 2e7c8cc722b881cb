"""The commands compare and audit, as assertions. Each returns the report of a pass."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Callable, Union

from ._engine import Error
from ._files import as_chain, draws_file, in_order_of, numbers_file, unrounded
from ._values import ByState, ask, on_states

Tolerance = Union[float, Fraction, None]


def _judge(command: str, value: object, file: object, options: Mapping[str, object]) -> str:
    __tracebackhide__ = True
    given = {name.replace("_", "-"): x if x is True else str(x)
             for name, x in options.items() if x is not None and x is not False}
    reply = ask({"command": command}, (value, file), given)
    if not reply["passed"]:
        raise AssertionError(reply["report"].rstrip())
    return str(reply["report"])


def assert_close(ours: object, exact: object, *, rtol: Tolerance = None, atol: Tolerance = None,
                 ulps: int | None = None, printed: bool = False) -> str:
    """Holds a number, a list or a matrix against the exact one. By default rtol is 1e-9.

    The keys of a dict, and pandas' names, are matched to the states that `exact` runs over.
    """
    __tracebackhide__ = True
    value = exact.with_states() if isinstance(exact, ByState) else in_order_of(ours, exact)
    options = {"rtol": rtol, "atol": atol, "ulps": ulps, "printed": printed}
    return _judge("compare", value, numbers_file(ours), options)


def assert_estimate(estimates: object, estimator: object, *, alpha: Tolerance = None) -> str:
    """Tests one Monte Carlo estimate, or a list of them, against the estimator's exact law.

    A correct one fails with probability at most alpha, by default 1e-6.
    """
    __tracebackhide__ = True
    return _judge("compare", estimator, numbers_file(estimates, unrounded), {"alpha": alpha})


def assert_follows(draws: object, model: object, *, runs: bool = False, alpha: Tolerance = None,
                   **options: object) -> str:
    """Tests that draws follow a chain, or are independent draws from a distribution.

    They are a list or an array with a state in each row, a data frame, or the path of a file; with
    runs=True, a list of runs. Other options are those of `exactmc audit`, such as thin=10.
    A correct sampler fails with probability at most alpha, by default 1e-6.
    """
    __tracebackhide__ = True
    if isinstance(options.get("columns"), (list, tuple)):
        options["columns"] = ",".join(map(str, options["columns"]))  # type: ignore[call-overload]
    return _judge("audit", as_chain(model), draws_file(draws, runs), {"alpha": alpha, **options})


def _as_floats(draw: Any) -> Any:
    """A normal law's draws come rounded. States come exact, and stay so."""
    if isinstance(draw, list):
        return tuple(map(_as_floats, draw))
    return float(draw) if isinstance(draw, Decimal) else draw


def assert_invariant(step: Callable[..., Any], target: object, *, count: int = 20_000,
                     steps: int = 3, seed: int = 0, alpha: Tolerance = None,
                     **options: object) -> str:
    """Tests that step(state), which gives the next state, leaves a distribution unchanged.

    It takes a few steps from each of `count` exact draws, and audits the ends.
    """
    __tracebackhide__ = True
    if steps < 1:
        raise Error(f"steps must be at least 1, not {steps}")
    advance = on_states(step)
    starts = ask({"call": "sample", "digits": 17}, (target, count), {"seed": seed})["value"]
    states = list(map(_as_floats, starts))
    for _ in range(steps):
        states = [advance(state) for state in states]
    return _judge("audit", target, draws_file(states, False), {"alpha": alpha, **options})
