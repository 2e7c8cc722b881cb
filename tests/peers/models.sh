#!/bin/sh
# Continuous time, passage and fitting, to rounding against R's markovchain.
. "${top_srcdir:-.}/tests/cli/lib.sh"

Rscript "$top_srcdir/tests/peers/models.R" >models.emc
claims=$(grep -c '^claim' models.emc)
[ "$claims" = 150 ] || fail "markovchain made $claims claims"
run 0 check models.emc
has out "$claims passed, 0 failed"
echo "markovchain: $claims results agree"

# The check can fail: at twice the pace, every time is another.
grep -v '^P\|^claim "[^at]\|^claim "av' models.emc | sed 's/^\(C[0-9]*\) = \(.*\)/\1 = ctmc(2 * \2, states(\2))/' >fast.emc
run 1 check fast.emc
has out '0 passed, 30 failed'
