"""Python's values to and from the engine's, and requests made of them."""

from __future__ import annotations

import inspect
import itertools
import math
import numbers
import os
import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any, Callable, NamedTuple

from ._engine import Engine, Error, Message, current, local, outcome

WORD = 2**63


class Wire(dict[str, Any]):
    """An object of the protocol, as opposed to a user's dict."""


def _operator(expression: str) -> Callable[..., Any]:
    return lambda *operands: evaluate(expression, **dict(zip("ab", operands)))


class _Held:
    """What an engine keeps until this is collected."""

    def __init__(self, engine: Engine, number: int, kind: str) -> None:
        self._engine, self._number, self._kind = engine, number, kind

    def __del__(self) -> None:
        if "_engine" in vars(self):
            self._engine.freed.append(self._number)

    def __deepcopy__(self, memo: object = None) -> Any:
        return self

    __copy__ = __deepcopy__

    def __reduce__(self) -> Any:
        raise Error(f"{self._kind} lives in the engine and cannot be pickled; make it again there")


class Handle(_Held):
    """A chain, a distribution, an estimator, ..., with the language's operators; ** is its ^."""

    __add__, __radd__ = _operator("a + b"), _operator("b + a")
    __sub__, __rsub__ = _operator("a - b"), _operator("b - a")
    __mul__, __rmul__ = _operator("a * b"), _operator("b * a")
    __truediv__, __rtruediv__ = _operator("a / b"), _operator("b / a")
    __matmul__, __rmatmul__ = _operator("a @ b"), _operator("b @ a")
    __pow__, __rpow__ = _operator("a^b"), _operator("b^a")
    __neg__ = _operator("-a")
    __array_ufunc__ = None  # so that array @ P comes here

    def __eq__(self, other: object) -> bool:
        kind = "a number" if isinstance(other, numbers.Number) else getattr(other, "_kind", None)
        if kind != self._kind:
            return NotImplemented
        return bool(evaluate("a == b", a=self, b=other))

    def __str__(self) -> str:
        return self._shown("text")

    def __repr__(self) -> str:
        return f"<exactmc: {self._kind}{'' if self._engine.is_running() else ', lost'}>"

    def _shown(self, form: str) -> str:
        return str(ask({"show": self, "as": form})["value"])


class Function(Handle):
    """A function of the language."""

    def __call__(self, *arguments: object) -> Any:
        return evaluate("f(x)", f=self, x=arguments[0] if len(arguments) == 1 else arguments)


class Real(Handle):
    """An exact number that is no fraction, or a formula in parameters."""

    __lt__, __le__ = _operator("a < b"), _operator("a <= b")
    __gt__, __ge__ = _operator("a > b"), _operator("a >= b")
    __abs__, __bool__ = _operator("abs(a)"), _operator("a != 0")

    def __float__(self) -> float:
        return float.fromhex(self._shown("double"))

    def __hash__(self) -> int:
        return hash(float(self))

    def __repr__(self) -> str:
        return str(self) if self._engine.is_running() else super().__repr__()

    def _repr_latex_(self) -> str:
        return f"${self._shown('latex')}$"

    def sympy(self) -> Any:
        """The same number or formula in SymPy, which must be installed."""
        from ._sympy import parse
        return parse(self._shown("expression"))


class Model(_Held):
    """The definitions of a .emc file, or of a text, as attributes.

    Keyword arguments replace definitions, as -D does, or give names that the text uses.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, /, *, text: str | None = None,
                 **values: object) -> None:
        if (path is None) == (text is None):
            raise Error("a Model takes either a path or text=")
        self._load({"define": text} if path is None else {"load": os.path.abspath(path)}, values)

    def _load(self, request: Message, values: Mapping[str, object]) -> Message:
        reply = ask(request, (), values)
        super().__init__(reply["engine"], reply["model"], "a model")
        return reply

    def evaluate(self, expression: str, /) -> Any:
        """The value of an expression among the definitions."""
        return _result(ask({"evaluate": expression, "model": self}))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not name.isidentifier():
            raise AttributeError(name)
        return self.evaluate(name)


class ByState(list[Any]):
    """A list over states. While it is unchanged, assert_close matches a user's names to them."""

    def __init__(self, items: list[Any], origin: Handle) -> None:
        super().__init__(items)
        self._origin = origin
        self._items = [list(item) if isinstance(item, list) else item for item in items]

    def __reduce__(self) -> Any:
        return list, (list(self),)

    def with_states(self) -> object:
        return self._origin if self._origin._engine.is_running() and self == self._items else self


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    """Fraction takes the parts of a Rational as they are, which spares a gcd in quadratic time."""

    numerator: int
    denominator: int


def _decoded(engine: Engine, wire: Message) -> Any:
    if "tuple" in wire:
        return tuple(wire["tuple"])
    if "hex" in wire:
        top, _, bottom = wire["hex"].partition("/")
        if top == "inf":
            return math.inf
        return Fraction(_LowestTerms(int(top, 16), int(bottom or "1", 16)))  # type: ignore
    if "handle" in wire:
        kind = {"a number": Real, "a function": Function}.get(wire["kind"], Handle)
        return kind(engine, wire["handle"], wire["kind"])
    return Decimal(wire["decimal"]) if "decimal" in wire else wire


def as_array(value: Any) -> Any:
    if type(value).__name__ == "MaskedArray" and value.mask.any():
        raise Error("the array has masked entries")
    return value.__array__()


def plain(value: Any) -> Any:
    """NumPy's and pandas' objects as lists and numbers."""
    if not hasattr(type(value), "__array__"):
        return value
    array = as_array(value)
    if array.dtype.kind == "f" and array.dtype.itemsize < 8:
        array = array.astype(str).astype(float)  # the shortest decimal in its own precision
    return array.tolist()


def _encoded_number(x: object) -> object:
    if isinstance(x, numbers.Rational):
        return {"hex": f"{int(x.numerator):x}/{int(x.denominator):x}"}
    if isinstance(x, Decimal) and x.is_finite() and abs(x.adjusted()) < 10**6:
        return _encoded_number(Fraction(x))
    if isinstance(x, float) and math.isfinite(x):
        return x
    if x == math.inf:
        return {"hex": "inf"}
    raise Error(f"exactmc has no number {x!r}")


def on_states(function: Callable[..., Any]) -> Callable[[Any], Any]:
    """A function of several parameters unpacks a state, as in the language."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return function
    required = sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)
    if required < 2:
        return function
    return lambda state: function(*state)


class _Request:
    """A request goes to the engine that has its handles. Its functions last as long as it does."""

    numbers = itertools.count(1)

    def __init__(self) -> None:
        self.engine: Engine | None = None
        self.functions: dict[int, Callable[[Any], Any]] = {}
        self.held: list[_Held] = []  # none may be freed before the engine has read it

    def number_of(self, held: _Held) -> int:
        if not held._engine.is_running():
            raise Error(f"this handle, to {held._kind}, is lost: its engine has ended, or belongs "
                        "to the process that forked this one. Make the value again.")
        if self.engine not in (None, held._engine):
            raise Error("these values were made in different threads, each with its own engine")
        self.engine = held._engine
        self.held.append(held)
        return held._number

    def encoded(self, x: Any) -> object:
        if isinstance(x, (list, tuple, range)):
            return [y if type(y) is int and -WORD < y < WORD else self.encoded(y) for y in x]
        if isinstance(x, str):
            if not x.isascii() and re.search("[\ud800-\udfff]", x):
                raise Error(f"{x!r} is not Unicode text")
            return x
        if isinstance(x, bool) or (isinstance(x, int) and -WORD < x < WORD):
            return x
        if isinstance(x, _Held):
            return self.number_of(x) if isinstance(x, Model) else {"handle": self.number_of(x)}
        if isinstance(x, Wire):
            return {key: self.encoded(item) for key, item in x.items()}
        if type(items := plain(x)) is not type(x):
            return self.encoded(items)
        if isinstance(x, numbers.Number):
            return _encoded_number(x)
        if isinstance(x, Mapping):
            return self.encoded(Wire(call="dist", arguments=[list(x), list(x.values())]))
        if isinstance(x, os.PathLike):
            return os.path.abspath(x)
        if callable(x):
            self.functions[number := next(self.numbers)] = on_states(x)
            return {"function": number}
        if isinstance(x, Iterable) and not isinstance(x, (Set, bytes)):
            return self.encoded(list(x))
        raise Error(f"exactmc has no value for the {type(x).__name__} {x!r:.60}")

    def send(self, message: Message) -> Message:
        engine = self.engine = self.engine or current()
        with engine.lock:
            if not engine.end.alive:
                raise Error("another thread has ended the engine, and its handles are lost")
            engine.follow_folder()
            calling, local.calling = local.calling, engine
            try:
                return self.converse(engine, message)
            finally:
                local.calling = calling

    def converse(self, engine: Engine, message: Message) -> Message:
        failure: Exception | None = None
        while "apply" in (reply := engine.exchange(message, lambda wire: _decoded(engine, wire))):
            try:
                if reply["apply"] not in self.functions:
                    raise Error("a Python function lasts only for the call that it was passed to")
                function = self.functions[reply["apply"]]
                message = {"answer": self.encoded([function(x) for x in reply["to"]])}
            except Exception as raised:
                if not engine.is_running():
                    raise
                failure, message = raised, {"raise": "the function raised an exception"}
            except BaseException:
                engine.end()
                raise
        if failure:
            raise failure
        return {**outcome(reply), "engine": engine}


def ask(request: Message, arguments: Iterable[object] = (),
        named: Mapping[str, object] = {}) -> Message:
    if values := [*arguments, *named.values()]:
        request = {**request, "arguments": values, "names": list(named)}
    pending = _Request()
    try:
        message = {key: pending.encoded(item) for key, item in request.items()}
    except RecursionError:
        raise Error("the value is nested too deeply, or holds itself") from None
    return pending.send(message)


def _result(reply: Message) -> Any:
    return ByState(reply["value"], reply["origin"]) if "origin" in reply else reply["value"]


def call(name: str, /, *arguments: object, **named: object) -> Any:
    given = {key: value for key, value in named.items() if value is not None}
    return _result(ask({"call": name}, arguments, given))


def evaluate(expression: str, /, **values: object) -> Any:
    """The value of an expression of the language, in which each keyword names its value."""
    return _result(ask({"evaluate": expression}, (), values))


def digits(count: int, expression: str, /, **values: object) -> Any:
    """The same, with each number correctly rounded to a Decimal of that many digits."""
    return ask({"evaluate": expression, "digits": count}, (), values)["value"]
