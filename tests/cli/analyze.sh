#!/bin/sh
# exactmc analyze, and the built-ins that read files.
. "${top_srcdir:-.}/tests/cli/lib.sh"

printf ',sun,rain\nsun,0.75,0.25\nrain,0.25,0.75\n' >weather.csv
run 0 analyze weather.csv --values 1/4,3/4 -n 4 --lags 1
has out 'weather.csv: 2 states, 4 transitions'
has out 'irreducible; aperiodic; reversible'
has out 'asymptotic variance   3/16 = 0.1875'
has out '33/1024'
lacks out 'Classes'
is err ''

run 0 analyze weather.csv --values '[1/4, 3/4]' -n 4 --lags 1 --format json
is out '{"file": "weather.csv", "states": ["sun", "rain"], "transitions": "4", "irreducible": true, "period": "1", "reversible": true, "classes": [{"states": ["sun", "rain"], "closed": true, "period": "1"}], "stationary": [{"values": ["sun", "rain"], "probs": ["1/2", "1/2"]}], "absorption": null, "labels": [], "moments": {"mean": "1/2", "variance": "1/16", "autocov": ["1/16", "1/32"], "autocorr": ["1", "1/2"], "asymptotic_variance": "3/16", "iat": "3", "average": {"n": "4", "variance": "33/1024", "ess": "64/33"}}}'

printf '0.25\n0.75\n' >values.txt
run 0 analyze weather.csv --values values.txt --digits 2
has out '0.19'
run 0 analyze weather.csv --values 7,7 -n 3
lacks out 'correlation'
lacks out 'effective'

# A periodic chain with a transient state.
printf '0 1 0\n1 0 0\n1/3 1/3 1/3\n' >flip.txt
run 0 analyze - --values 0,1,5 -n 2 <flip.txt
has out 'reducible, with 1 closed class and 1 transient state; period 2'
has out 'need not converge'
lacks out reversible
has out 'The transient states have probability 0'
has out 'effective sample size  inf'

# A run that has left a transient state never goes back, so it cannot be read backwards.
printf '1/2 1/2\n0 1\n' >absorbing.txt
run 0 analyze absorbing.txt
lacks out reversible
run 0 analyze absorbing.txt --format json
has out '"period": "1", "reversible": null'

# Gambler's ruin.
printf '[1 0 0 0; 2/3 0 1/3 0; 0 2/3 0 1/3; 0 0 0 1]' >ruin.m
run 0 analyze ruin.m
has out 'ends in 3'
has out 'the long run depends on the start'
run 0 analyze ruin.m --format json
has out '"period": null, "reversible": null'
has out '"absorption": {"from": ["1", "2"], "probabilities": [["6/7", "1/7"], ["4/7", "3/7"]], "steps": ["12/7", "15/7"], "complete": true}'
run 2 analyze ruin.m --values 0,1,2,3
has err 'closed classes'

printf '0 1 0 0\n1 0 0 0\n0 0 1 0\n1/4 0 1/4 1/2\n' >mixed.txt
run 0 analyze mixed.txt
has out 'ends in class 1'
has out '  class  state  probability'

# State i < 400 goes on or stops at 400 + i, so the table of absorption is very large.
awk 'BEGIN { print "dtmc"; for (i = 0; i < 400; i++)
    print i, (i + 1) % 400, "1/2\n" i, 400 + i, "1/2\n" 400 + i, 400 + i, 1 }' >exits.tra
printf '#DECLARATION\ninit out\n#END\n7 init\n407 out\n408 out\n' >exits.lab
run 0 analyze exits.tra --digits 3
has out 'one of 400 transient states'
has out 'Labels, from state 7'
run 0 analyze exits.tra --format json --digits 3
has out '"from": ["7"]'
has out '"steps": ["2.00"], "complete": false'
has out '{"name": "out", "count": "2", "probability": "0.750", "steps": "inf"}'
run 0 analyze exits.tra --format json --digits 1 --all-starts
has out '"complete": true'

if command -v script >/dev/null; then
    script -qec 'exactmc analyze exits.tra' /dev/null >out
    has out 'more rows'
    has out 'Shortened for the terminal'
    script -qec 'exactmc analyze weather.csv' /dev/null >out
    lacks out 'Shortened'
    script -qec 'exactmc analyze weather.csv --values 0,1 -n 100' /dev/null >out
    has out 'variance               ≈ 0.'
    has out 'Shortened for the terminal'
fi

# The ways out.
printf '0.333 0.667\n0.333 0.666\n' >short.txt
run 2 analyze short.txt
has err 'short.txt:2'
has err '--decimals nearest'
is out ''
printf '0.333 0.333 0.333\n0.5 0 0.5\n0.167 0.167 0.667\n' >short.txt
run 0 analyze short.txt --decimals nearest
has out '3/11'
has err 'such as 0.333 as 1/3'
printf '30 7\n10 7\n' >counts.txt
run 0 analyze counts.txt --normalize --columns
has out '2/3'
has err 'columns were normalised'

run 2 analyze weather.csv --decimals round
has err 'auto, exact or nearest'
run 2 analyze weather.csv -n 4
has err 'need --values'
run 2 analyze weather.csv --values 1,2,3
run 2 analyze weather.csv --values 1,x
has err '"x" is not a number'
run 2 analyze weather.csv --values '[[1, 2], [3, 4]]'
has err 'not a matrix'
run 2 analyze weather.csv --values 0,1 -n 0
run 3 analyze weather.csv --values 0,1 --lags 1e12
run 2 analyze absent.csv
has err 'cannot open absent.csv'
run 2 analyze /dev/zero
has err 'not UTF-8'

# Paths are relative to the file that names them.
mkdir inner
printf '2.5\n' >inner/one.txt
cat >inner/files.emc <<'END'
claim load_data("one.txt") == 5/2
claim load_data("../values.txt") == [1/4, 3/4]
claim load_data("../counts.txt") == [[30, 7], [10, 7]]
claim matrix(load("../counts.txt", normalize=true, columns=true)) == [[3/4, 1/4], [1/2, 1/2]]
claim stationary(load("../short.txt", decimals="nearest")) == [3/11, 2/11, 6/11]
claim labelled(load("../exits.tra"), "out") == [407, 408]
END
run 0 check inner/files.emc
has out '6 passed, 0 failed'

run 0 eval --digits 1 'labelled(load("exits.tra"), "out")'
is out '[407, 408]'

# What the command prints, it reads.
for format in text json csv; do
    exactmc eval --format $format 'load("weather.csv")' >printed
    run 0 eval 'load("printed") == load("weather.csv")'
    is out true
done

# A class that is never returned to has no period.
awk 'BEGIN { print "from,to,probability\n40,0,1"; for (i = 0; i < 40; i++) print i "," (i + 1) % 40 ",1" }' >ring.csv
run 0 analyze ring.csv
has out '2  transient       -  40'
