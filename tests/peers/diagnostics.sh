# Each diagnostic against the package that it is defined by, on seeded runs: short and long, odd and
# even, tied, antithetic, stuck and constant.
. "${top_srcdir:-.}/tests/cli/lib.sh"

Rscript "$top_srcdir/tests/peers/diagnostics.R" >peers.emc
/usr/bin/python3 "$top_srcdir/tests/peers/diagnostics.py" >>peers.emc

claims=$(grep -c '^claim' peers.emc)
[ "$claims" -ge 600 ] || fail "the peers made only $claims claims"
run 0 check peers.emc
has out "$claims passed, 0 failed"

[ "$(wc -l <undefined.txt)" -ge 30 ] || fail 'too few diagnostics were undefined'
{ grep -v '^claim' peers.emc; sed 's/.*/claim & > 0/' undefined.txt; } >undefined.emc
run 2 check undefined.emc
[ "$(grep -c '^ERROR' out)" = "$(wc -l <undefined.txt)" ] || fail 'a number stands for an NA'
echo "posterior, coda, mcmc and emcee: $claims results agree, and $(wc -l <undefined.txt) are undefined"

# The check can fail: each variant is told from its neighbour.
for slip in 's/"convex"/"monotone"/' 's/"monotone"/"positive"/' 's/"bulk"/"basic"/' 's/c=5/c=4/' \
    's/split=false/split=true/' 's/(overlapping_batch_means/(lag_window/'; do
    sed "$slip" peers.emc >slip.emc
    run 1 check slip.emc
done
