"""Exact references for Markov chains, and assertions for testing MCMC code.

Every function of the exactmc language is here by name, such as `exactmc.stationary`, with its own
help. The work is done by the command `exactmc`, which is found on the PATH or through $EXACTMC.
"""

from typing import Any

from . import _builtins
from ._assertions import assert_close, assert_estimate, assert_follows, assert_invariant
from ._engine import Error, LimitError, restart
from ._values import Handle, Model, Real, digits, evaluate

__version__ = "0.1.0"
__all__ = [
    "Error", "Handle", "LimitError", "Model", "Real", "assert_close", "assert_estimate",
    "assert_follows", "assert_invariant", "digits", "evaluate", "restart",
]


def __getattr__(name: str) -> Any:
    return _builtins.look_up(name)


def __dir__() -> list[str]:
    return [*__all__, *_builtins.table()]
