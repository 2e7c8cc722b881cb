# compare on an estimator.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >m.emc <<'END'
P = chain([[0.99, 0.01], [0.01, 0.99]])
e = average(P, [0, 1], 10000)
estimates = [sum(simulate(P, 10000, seed=seed)) / 10000 for seed in 1..20]
END

exactmc eval -f m.emc --format csv estimates >theirs
run 0 compare -f m.emc e theirs
has out 'PASS: all 20 estimates are within'
# Each has a twentieth of alpha.
has out "$(exactmc eval -f m.emc --digits 3 'tolerance(e, 1e-6 / 20)' | sed 's/0*$//') of the mean 0.5"

# The verdict turns exactly at the tolerance, and a decimal's rounding is added to that.
at() {
    exactmc eval -f m.emc "1/2 $1 tolerance(e, 1/100) $2" >theirs
    run "$3" compare -f m.emc --alpha 0.01 e theirs
}
at + '' 0
at - '' 0
at + '+ 1e-30' 1
at - '- 1e-30' 1
has out 'the estimate is not within 0.16'
has out 'taken to start from the stationary law'
echo 0.7 >theirs
run 0 compare -f m.emc --alpha 0.01 e theirs
has out 'its rounding allows 0.05 more'
for far in 0.70 1 NaN inf; do
    printf '0.51\n%s\n' $far >theirs
    run 1 compare -f m.emc --alpha 0.01 --format json e theirs
    has out '"outside": "1"'
    has out '"worst": {"index": "1"'
done

printf '0\n0.51\n' >theirs
run 1 compare -f m.emc e theirs
has out 'If the first line is a header'

echo 5.0 >theirs
run 1 compare -f m.emc 'average(P, [0, 1], 100, start=1, burn=7)' theirs
has out 'from the state 1, with a burn-in of 7'
run 1 compare -f m.emc 'average(P, [0, 1], 100, start=[1/4, 3/4])' theirs
has out 'from the given law on 2 states'
run 1 compare 'average(autoregression(1/2), x -> x, 100, start=3)' theirs
has out 'from the point [3]'

run 2 compare -f m.emc --rtol 0.1 e theirs
has err '--rtol does not apply to an estimator'
run 2 compare -f m.emc --alpha 0.1 'mean(e)' theirs
has err '--alpha needs an estimator'
run 2 compare -f m.emc --alpha 2 e theirs
has err 'strictly between 0 and 1'
