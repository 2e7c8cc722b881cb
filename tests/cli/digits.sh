# Digits and orders are proved without the fraction, and a limit on its size applies only to it.
. "${top_srcdir:-.}/tests/cli/lib.sh"

# With so few bits allowed, no evidence can come from a long fraction either.
statements=$(grep -c '^claim ' "$top_srcdir/tests/cli/digits.emc")
run 0 check --max-bits 50000 "$top_srcdir/tests/cli/digits.emc"
has out "$statements passed, 0 failed"
sed 's/^claim /refute /' "$top_srcdir/tests/cli/digits.emc" >opposite.emc
run 1 check --max-bits 50000 opposite.emc
has out "0 passed, $statements failed"

echo 'P = chain([[3/4, 1/4], [1/3, 2/3]])' >model.emc
for far in 'variance(average(P, [0, 1], 10^12))' 'distance(P, 10^12)' 'marginal(P, 0, 10^12)' \
    'moment(average(P, [0, 1], 10^12), 4)' 'autocov(P, [0, 1], [1, 10^12])'; do
    run 3 eval -f model.emc "$far"
    has err 'ask for a decimal with --digits'
    run 0 eval -f model.emc --digits 5 "$far"
    run 0 table -f model.emc --for 'k in [1]' --double "$far"
done
run 0 eval -f model.emc --digits 5 'marginal(P, 0, 10^12)'
has out '[0.57143, 0.42857]'
echo '0.5714285714285714 0.42857142857142855' >theirs.txt
run 0 compare -f model.emc 'marginal(P, 0, 10^12)' theirs.txt

# The late rows of a table are deferred, and have the digits of their fractions.
set -- -f model.emc --for 't in 1..1200' 'd=distance(P, t)' 'v=variance(average(P, [0, 1], t, start=0))'
run 0 table "$@" --format csv --digits 12
tail -n +2 out >quick.csv
run 0 table "$@" --format csv --digits 12 --both
tail -n +2 out | cut -d, -f1,3,5 | cmp - quick.csv

# One row after a settled law is as exact as it would have been alone.
run 0 eval -f model.emc '[distance(P, 10^5) > 0, distance(P, 2)]'
has out '[true, 25/252]'

printf '3/4,1/4\n1/3,2/3\n' >two.csv
run 0 analyze two.csv --values 0,1 -n 1000000000000
has out '≈ 5.94752186588e-13'
has err 'these are decimals'
run 0 analyze two.csv --values 0,1 -n 1000000000000 --format json
has out '"5.94752186588e-13"'
has out 'these are decimals'
