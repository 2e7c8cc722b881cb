#!/bin/sh
# A claim for each kind of model passes, and fails when it is reversed or a figure is nudged.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 0 check "$top_srcdir/tests/cases/models"
python3 -B "$top_srcdir/tests/cases/mutants.py" "$EXACTMC" "$top_srcdir/tests/cases/models" mutants
