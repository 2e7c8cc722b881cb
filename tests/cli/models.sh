#!/bin/sh
# Continuous time, passage and fitting: their claims, their errors and their reports.
. "${top_srcdir:-.}/tests/cli/lib.sh"

# Each claim holds, and each one outside a block fails when it is turned around.
for topic in continuous passage fitting model_parameters; do
    file=$top_srcdir/tests/cli/$topic.emc
    run 0 check "$file"
    sed -e '/^theorem/,/^}/d' -e 's/^claim/refute/' "$file" >turned.emc
    run 1 check turned.emc
    has out "0 passed, $(grep -c '^refute' turned.emc) failed"
done

refused() {
    run 2 eval "$1"
    has err "$2"
}
Q='ctmc([[-1, 1], [2, -2]])'
refused 'ctmc([[-1, 1], [2, -3]])' "the generator's row of state 1 sums to -1, not 0"
refused 'ctmc([[-1, 2], [1, -2]])' 'the columns sum to 0, so transpose'
refused 'ctmc([[1/2, 1/2], [1, 0]])' 'give it to chain'
refused 'ctmc([[1, -1], [0, 0]], states=["a", "b"])' 'the rate from state "a" to state "b" is negative'
refused 'ctmc([[0, 0]])' 'must be square'
refused 'ctmc(0..1, x -> [[x + 1, 1]])' 'state 1 leads to 2, which is not a state'
refused 'ctmc(0..1, x -> [1 - x, 1])' 'a list of pairs [state, rate]'
refused 'ctmc(0..1, x -> [[1 - x, -1]])' 'is negative'
refused 'chain([[-1, 1], [2, -2]])' 'these are rates, not probabilities'
refused 'chain([[0, 0], [2, -2]])' 'ctmc(Q)'
refused "marginal($Q, 0, -1/2)" 'a time cannot be negative'
refused "autocorr($Q, [1, 1], 1)" 'constant'
for function in "period($Q)" "lazy($Q)" "simulate($Q, 3)" "passage_probs($Q, 0, 2)" "mixing_time($Q, 1/4)"; do
    refused "$function" 'a continuous-time chain'
done

P='chain([[1, 0], [1/2, 1/2]])'
refused "hitting_time($P, 1, start=0, given_hit=true)" 'cannot be hit from the start'
refused "hitting_time($P, 2)" '2 is not a state'
refused "total_reward($P, [0, 1])" 'needs a number of steps, or a discount below 1'
refused "total_reward($P, [0, 1], discount=3/2)" 'from 0 to 1'
refused 'sort([1, "a"])' 'have no order'
refused 'argmax([])' 'an empty list'
echo "claim $P == [[1, 0], [1/3, 1/2]]" >matrix.emc
run 1 check matrix.emc
has out '[1][0]'

F='fit([[0, 1, 0, 2]])'
for question in "stationary($F)" "stationaries($F)" "limit($F, 0)" "mean(lazy($F), x -> x)" \
    "stationary($F^2)" "return_time(lump($F, x -> x))" "reversible($F)" "distance($F, 1)" \
    "variance(average(augment($F, x -> point(x)), (x, z) -> z, 2))"; do
    refused "$question" 'would rest on an invented row'
    has err 'absorbing=[2]'
    has err 'note: no path leaves state 2'
done
run 2 eval --digits 5 "stationary($F)"
refused 'fit([[0, 1, 0, 2]], absorbing=[1])' '1 cannot absorb'
refused 'fit([[0, 1, 0, 2]], absorbing=[3])' 'no state of the paths'
refused 'fit([[0], [1]])' 'no step to count'
refused 'fit([[0, 1], 1])' 'path 1 must be a list'

run 0 eval 'states(fit([[2, sqrt(2), 1, 2]]))'
is out '[1, sqrt(2), 2]'

# Counts are matched by name.
printf ',a,b\na,0,2\nb,1,1\n' >counts.csv
run 0 compare 'transition_counts([["b", "b", "a", "b"], ["a", "b"]])' counts.csv

printf ',up,down,lost\nup,-2,2,0\ndown,3,-4,1\nlost,0,0,0\n' >machine.csv
run 0 analyze machine.csv
has out 'machine.csv: 3 states, 3 transitions, in continuous time'
has out 'expected time'
lacks out period
run 0 analyze machine.csv --format json
has out '"continuous": true'
has out '"time": ["3", "5/2"]'
printf '2 2\n0 1 1\n1 0 2\n' >switch.tra
run 2 analyze switch.tra
has err '--rates'
run 0 analyze switch.tra --rates --values 0,3 --lags 1
has out 'asymptotic variance   4/3'
has out '1  ≈ 0.0995741  ≈ 0.0497871'
run 2 analyze switch.tra --rates --values 0,3 -n 5
has err 'continuous time'

# What eval prints, load reads back.
for format in text json csv markdown latex; do
    exactmc eval --format $format 'load("machine.csv")' >printed
    run 0 eval 'load("printed") == load("machine.csv")'
    is out true
done
