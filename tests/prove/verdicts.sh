# What is true is proved, and no trap passes.
. "${top_srcdir:-.}/tests/cli/lib.sh"
python3 "$top_srcdir/tests/prove/verdicts.py"
