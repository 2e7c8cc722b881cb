#!/usr/bin/env python3
"""Times exactmc against FLINT and SciPy, against itself at other sizes, and function by function.

A row marked "short" misses its target; with AVX2 alone the required ratios are half of those shown.
The exit status is 1 if a process fails or two outputs differ, and never because of a time.
"""
import argparse
import sys
import tempfile
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Callable, Sequence

sys.dont_write_bytecode = True

import clients
import comparisons
import floating
import formulas
import growth
import packages
import survey
from harness import Failure, Harness


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW",
                        help="a table (flint, formulas, scipy, r, growth, functions, calls, clients) or a row, such as 'stationary-*'; default: all")
    parser.add_argument("--build", type=Path, default=Path("."), help="the build folder")
    parser.add_argument("--full", action="store_true", help="include the rows that take minutes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, help="in place of each row's own")
    parser.add_argument("--threads", type=int, default=2, help="allowed to both sides")
    parser.add_argument("--repeats", type=int, default=5, help="the best of this many runs counts")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the inputs there, and keep them")
    return parser.parse_args()


def print_row(cells: Sequence[str]) -> None:
    print("| " + " | ".join([cells[0].ljust(24), *(cell.rjust(9) for cell in cells[1:])]) + " |", flush=True)


def print_head(title: str, headings: Sequence[str]) -> None:
    print(f"\n{title}\n")
    print_row(headings)
    print_row(["-" * 24, *["-" * 8 + ":"] * (len(headings) - 1)])


def is_chosen(options: argparse.Namespace, *names: str) -> bool:
    return not options.rows or any(fnmatch(name, pattern) for name in names for pattern in options.rows)


def choose(options: argparse.Namespace, table: str, rows: Sequence[Any]) -> list[Any]:
    """A slow row also runs when it is given a size, or is the only one of the name asked for."""
    chosen = [row for row in rows if is_chosen(options, table, row.name)]
    if options.size is not None:
        return list({row.name: replace(row, size=options.size) for row in reversed(chosen)}.values())[::-1]
    quick = {row.name for row in chosen if not row.slow}
    return [row for row in chosen if options.full or not row.slow or row.name in set(options.rows) - quick]


def run_table(harness: Harness, rows: Sequence[Any], measure: Callable[[Harness, Any], list[str]]) -> bool:
    valid = True
    for row in rows:
        try:
            print_row(measure(harness, row))
        except Failure as failure:
            print(f"{row.name}, size {row.size}: {failure}", file=sys.stderr)
            valid = False
    return valid


def run_all(harness: Harness, options: argparse.Namespace) -> bool:
    tables = [
        ("Against FLINT", comparisons.HEADINGS, choose(options, "flint", comparisons.COMPARISONS), comparisons.compare),
        ("Against R", packages.HEADINGS, choose(options, "r", packages.RIVALS), packages.compare),
        ("Against SciPy", floating.HEADINGS, choose(options, "scipy", floating.RACES), floating.measure),
        ("Formulas", comparisons.HEADINGS, choose(options, "formulas", formulas.FORMULAS), formulas.measure),
        ("Growth", growth.HEADINGS, choose(options, "growth", growth.GROWTH), growth.measure),
        ("Functions and commands", survey.HEADINGS, choose(options, "functions", survey.entries()), survey.measure),
    ]
    if not is_chosen(options, "calls", "clients") and not any(rows for _, _, rows, _ in tables):
        raise Failure("no row has such a name")
    valid = True
    for title, headings, rows, measure in tables:
        if rows:
            print_head(title, headings)
            valid &= run_table(harness, rows, measure)
    if is_chosen(options, "calls"):
        print_head("C calls", ["call", "small n", "time", "large n", "time"])
        for cells in survey.library_calls(harness):
            print_row(cells)
    if is_chosen(options, "clients"):
        print_head("Python and R", clients.HEADINGS)
        for cells in clients.measure(harness):
            print_row(cells)
    if is_chosen(options, "functions"):
        survey.require_complete(harness)
    return valid


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (options.keep or Path(temporary)).resolve()
        scratch.mkdir(parents=True, exist_ok=True)
        harness = Harness(options.build.resolve(), scratch, options.seed, options.threads, options.repeats)
        try:
            return 0 if run_all(harness, options) else 1
        except Failure as failure:
            print(failure, file=sys.stderr)
            return 1


if __name__ == "__main__":
    sys.exit(main())
