# JAGS leaves the posterior of a network unchanged, whatever its scan; with one entry of a table
# changed, it does not.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >network.emc <<'END'
chance(p, x) = p if x == 1 else 1 - p
weight(c, s, r) = chance([0.5, 0.1][c], s) * chance([0.2, 0.8][c], r) * [[0.05, 0.9], [0.9, 0.99]][s][r]
posterior = dist(power_grid(0..1, 3), weight, names=["cloudy", "sprinkler", "rain"])
END

for seed in 1 2; do
    exactmc eval -f network.emc --format csv "sample(posterior, 10000, seed=$seed)" >starts.csv
    Rscript "$top_srcdir/tests/peers/jags.R" starts.csv 0.9 $seed >ends.csv
    run 0 audit -f network.emc --resolution 0.04 posterior ends.csv
    has out 'PASS: 10000 draws'
done

Rscript "$top_srcdir/tests/peers/jags.R" starts.csv 0.6 1 >ends.csv
run 1 audit -f network.emc posterior ends.csv
has out 'they do not follow the distribution'
