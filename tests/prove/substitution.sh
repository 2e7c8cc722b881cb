# Printed formulas give the right numbers.
. "${top_srcdir:-.}/tests/cli/lib.sh"
python3 "$top_srcdir/tests/prove/substitution.py"
