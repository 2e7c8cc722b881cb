"""An expression as the engine prints it, read into SymPy. No text is ever run as Python."""

from __future__ import annotations

import operator
import re
from decimal import Decimal
from typing import Any, Callable

import sympy

from ._engine import Error

TOKEN = re.compile(r"\d+|\w+|[<>=!]=|\S")
IF, NOT, RELATION, SIGN, POWER = 1, 4, 5, 8, 9
OPERATORS: dict[str, tuple[int, Callable[[Any, Any], Any]]] = {
    "or": (2, sympy.Or), "and": (3, sympy.And),
    "<": (RELATION, sympy.Lt), "<=": (RELATION, sympy.Le), ">": (RELATION, sympy.Gt),
    ">=": (RELATION, sympy.Ge), "==": (RELATION, sympy.Eq), "!=": (RELATION, sympy.Ne),
    "+": (6, operator.add), "-": (6, operator.sub), "*": (7, operator.mul),
    "/": (7, operator.truediv), "^": (POWER, operator.pow),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(sympy, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tanh")},
    "abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max,
    "normal_cdf": lambda x: (1 + sympy.erf(x / sympy.sqrt(2))) / 2,
    "normal_quantile": lambda p: sympy.sqrt(2) * sympy.erfinv(2 * p - 1),
    "root": lambda coefficients, i: sympy.Poly(coefficients[::-1], sympy.Dummy()).real_roots()[i],
}
CONSTANTS = {"pi": sympy.pi, "inf": sympy.oo, "true": sympy.true, "false": sympy.false}


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(TOKEN.findall(text))]

    def takes(self, token: str) -> bool:
        return self.tokens[-1] == token and bool(self.tokens.pop())

    def items(self, closer: str) -> list[Any]:
        items = []
        while not self.takes(closer):
            items.append(self.expression())
            self.takes(",")
        return items

    def operand(self) -> Any:
        token = self.tokens.pop()
        if token in ("-", "not"):
            return -self.expression(SIGN) if token == "-" else ~self.expression(NOT)
        if token in ("(", "["):
            return self.items(")")[0] if token == "(" else self.items("]")
        if token.isdigit():
            return sympy.Integer(int(Decimal(token)))
        if token in FUNCTIONS and self.takes("("):
            return FUNCTIONS[token](*self.items(")"))
        if not token.isidentifier() or self.tokens[-1] == "(":
            raise Error(f"SymPy has no counterpart of {token}")
        return CONSTANTS.get(token, sympy.Symbol(token))

    def expression(self, least: int = IF) -> Any:
        left, compared = self.operand(), None
        while self.tokens[-1] in OPERATORS and OPERATORS[self.tokens[-1]][0] >= least:
            level, join = OPERATORS[self.tokens.pop()]
            right = self.expression(SIGN if level == POWER else level + 1)
            is_chained = level == RELATION and compared is not None
            left = left & join(compared, right) if is_chained else join(left, right)
            compared = right if level == RELATION else None
        if least > IF or not self.takes("if"):
            return left
        condition = self.expression(IF + 1)
        self.takes("else")
        return sympy.Piecewise((left, condition), (self.expression(), True))


def parse(text: str) -> Any:
    parser = _Parser(text)
    result = parser.expression()
    if parser.tokens != [""]:
        raise Error(f"SymPy has no counterpart of {parser.tokens[-1]}")
    return result
