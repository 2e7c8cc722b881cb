"""Matrices, numbers under test and draws, as data files for the engine's own readers."""

from __future__ import annotations

import array
import base64
import csv
import io
import json
import numbers
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, Callable

from ._engine import Error
from ._values import Wire, as_array, plain


def _is_list(x: object) -> bool:
    return isinstance(x, (list, tuple, range)) or getattr(x, "ndim", 0) > 0


def is_matrix(x: Any) -> bool:
    if hasattr(x, "ndim"):
        return bool(x.ndim == 2)
    return _is_list(x) and len(x) > 0 and all(map(_is_list, x))


def _npy(kind: str, shape: tuple[int, int], entries: bytes) -> Wire:
    header = f"{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}}}\n".encode()
    start = b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header
    return Wire(file="<matrix>", base64=base64.b64encode(start + entries).decode())


def _sparse_file(A: Any) -> Wire:
    A.sum_duplicates()
    lines = ["%%MatrixMarket matrix coordinate real general", f"{A.shape[0]} {A.shape[1]} {A.nnz}"]
    lines += map("{} {} {}".format, plain(A.row + 1), plain(A.col + 1), A.data.astype(str))
    return Wire(file="<matrix>", text="\n".join(lines) + "\n")


def _matrix_file(matrix: Any) -> Wire | None:
    """None if it is ragged, or holds what a file cannot."""
    if hasattr(matrix, "tocoo"):
        return _sparse_file(matrix.tocoo(copy=True))
    if hasattr(matrix, "__array__") and (a := as_array(matrix)).dtype.str[1:] in ("f4", "f8"):
        return _npy(a.dtype.str, a.shape, a.tobytes())
    rows = [plain(row) for row in plain(matrix)]
    kinds = {kind for row in rows for kind in map(type, row)}
    if len(set(map(len, rows))) > 1 or not all(issubclass(kind, numbers.Number) for kind in kinds):
        return None
    flat = [x for row in rows for x in row]
    if float in kinds and kinds <= {float, int} and -2**53 <= min(flat) <= max(flat) <= 2**53:
        entries = array.array("d", flat).tobytes()
        order = "<" if sys.byteorder == "little" else ">"
        return _npy(order + "f8", (len(rows), len(rows[0])), entries)
    return Wire(file="<matrix>", text=json.dumps({"matrix": _spelt(rows, _exact)}))


def _needs_file(matrix: Any) -> bool:
    if hasattr(matrix, "tocoo"):
        return True
    rows = matrix.__array__() if hasattr(matrix, "__array__") else matrix
    return any(isinstance(plain(x), float) for row in rows for x in row)


def as_chain(matrix: Any, is_named: bool = True, reading: Mapping[str, object] = {},
             maker: str = "chain") -> Any:
    """The chain of a matrix, on a data frame's own states; anything else is left as it is.

    `reading` holds options of load, and `maker` may be ctmc.
    """
    if not reading and not is_matrix(matrix):
        return matrix
    states = None
    if hasattr(matrix, "columns"):
        if sorted(map(str, matrix.columns)) == sorted(map(str, matrix.index)):
            by_name = {str(column): column for column in matrix.columns}
            matrix = matrix[[by_name[str(state)] for state in matrix.index]]
        elif is_named:
            raise Error("the frame's rows and columns are not named by the same states")
        states = list(matrix.index) if is_named else None
    file = _matrix_file(matrix) if is_matrix(matrix) and (reading or _needs_file(matrix)) else None
    P = Wire(call="load" if file else maker, arguments=[file or matrix, *reading.values()],
             names=list(reading))
    return Wire(call=maker, arguments=[P, states]) if states else P


def _exact(x: object) -> str:
    """A number as a file would hold it. Decimal writes integers of any length."""
    if isinstance(x, numbers.Rational):
        return f"{Decimal(int(x.numerator)):f}/{Decimal(int(x.denominator)):f}".removesuffix("/1")
    if isinstance(x, (float, Decimal, str)) or x is None:
        return str(x)
    raise Error(f"the {type(x).__name__} {x!r:.60} is not a number to compare")


def unrounded(x: object) -> str:
    """A number that leaves no room for rounding: 1.5 could stand for 1.54."""
    if isinstance(x, float):
        return f"{x:#.17g}"
    return f"{_exact(x)}/1" if isinstance(x, numbers.Rational) and x.denominator == 1 else _exact(x)


def _spelt(x: Any, spell: Callable[[object], str]) -> Any:
    x = as_array(x).tolist() if hasattr(x, "__array__") else x
    is_list = isinstance(x, Iterable) and not isinstance(x, (str, bytes, Mapping))
    return [_spelt(item, spell) for item in x] if is_list else spell(x)


def _name(state: Any) -> str:
    state = plain(state)
    return f"[{', '.join(map(_name, state))}]" if _is_list(state) else str(state)


def in_order_of(ours: Any, exact: Any) -> Any:
    """A Series or a frame, in the order of `ours` along each axis where their names agree."""
    if not hasattr(exact, "iloc"):
        return exact
    our_axes = [ours] if isinstance(ours, Mapping) else getattr(ours, "axes", [])
    for axis, (wanted, names) in enumerate(zip(our_axes, exact.axes)):
        if names.is_unique and set(wanted) == set(names):
            exact = exact.take(list(map(names.get_loc, wanted)), axis=axis)
    return exact


def numbers_file(ours: Any, spell: Callable[[object], str] = _exact) -> object:
    if isinstance(ours, os.PathLike):
        return ours
    table = {}
    if isinstance(ours, Mapping) or hasattr(ours, "iloc"):
        table["index"] = list(map(_name, ours if isinstance(ours, Mapping) else ours.index))
    if hasattr(ours, "columns"):
        table["columns"] = list(map(_name, ours.columns))
    data = _spelt(list(ours.values()) if isinstance(ours, Mapping) else ours, spell)
    table["data"] = data if isinstance(data, list) else [data]
    return Wire(file="<ours>", text=json.dumps(table))


def _coordinates(state: Any) -> Iterator[object]:
    if state is None:
        raise Error("a draw is None; a step must return the next state")
    if isinstance(state, (int, float, str)) or not _is_list(state):
        yield state
    else:
        for part in state:
            yield from _coordinates(part)


def draws_file(draws: Any, are_runs: bool) -> object:
    if isinstance(draws, (str, os.PathLike)):
        return os.path.abspath(draws)
    if hasattr(draws, "posterior"):
        draws = draws.to_dataframe()
    if hasattr(draws, "columns"):
        return Wire(file="<draws>", text=draws.to_csv())
    are_runs |= getattr(draws, "ndim", 0) > 2
    states = [(number, state)
              for number, run in enumerate(plain(draws) if are_runs else [draws], 1)
              for state in plain(run)]
    rows = [(number, *_coordinates(state)) for number, state in states]
    if not rows:
        raise Error("there are no draws")
    if len(set(map(len, rows))) > 1:  # as in reversible jump; each state is then one field
        rows = [(number, _name(state)) for number, state in states]
    text = io.StringIO()
    header = [".chain", *(f"x[{k}]" for k in range(1, len(rows[0])))]
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return Wire(file="<draws>", text=text.getvalue())
