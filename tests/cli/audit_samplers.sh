# Audits of independent draws, of Gaussian chains and of sweeps, as users run them. The rates of
# alarms and of catches are tested in tests/regress/.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >m.emc <<'END'
d = binomial(3, 1/3)
pairs = dist([[0, 0], [0, 1], [1, 1]], [1, 2, 3], names=["a", "b"])
ring(n) = dist(power_grid(0..1, n), s -> 2^sum([s[i] == s[(i + 1) % n] for i in 0..n - 1]))
N = normal([1, -2], [[1, 1/2], [1/2, 1]])
END
draw() {
    exactmc eval -f m.emc --format csv --digits 6 "$1"
}

# ar A B SD STEPS: a run of x' = A x + B (the x before) + SD z, with that x before beside it.
draw 'sample(normal(0, 1), 3000)' >noise
ar() {
    head -n "$4" noise | awk -v a="$1" -v b="$2" -v sd="$3" '{ n = a * x + b * y + sd * $1; y = x + 0; x = n; print x "," y }'
}

draw 'sample(d, 5000)' >draws
run 0 audit -f m.emc d draws
has out 'PASS: 5000 draws; they fit the distribution'
has out '0.046   in the probability of one value'
run 1 audit 'binomial(3, 0.37)' draws
has out 'they do not follow the distribution'
lacks out 'one run'
run 0 audit -f m.emc --resolution 0.05 d draws
run 1 audit -f m.emc --resolution 0.01 d draws
has out 'but that is inconclusive'
has out 'about 23 times as many'
run 1 audit -f m.emc --resolution 0.01 --format json d draws
has out '"status": "fail"'
has out '"inconclusive": true'
run 2 audit -f m.emc --resolution 0 d draws
run 2 audit -f m.emc --thin 2 d draws
run 2 audit 'binomial(2, 1/3)' draws
has err 'the draw 3 is not a value of the distribution'
head -n 99 draws >few
run 2 audit -f m.emc d few
has err 'at least 100 draws, not 99'

{ echo b,a; draw '[[b, a] for (a, b) in sample(pairs, 500)]'; } >draws
run 0 audit -f m.emc pairs draws
echo 0,1 >>draws
run 1 audit -f m.emc pairs draws
has out 'The draw on line 502 is impossible'

# One run is not a sample, even where no state comes twice.
draw 'simulate(gibbs(ring(10)), 1500)' >walk
run 1 audit -f m.emc 'ring(10)' walk
has out 'start it from each value of sample(d, count)'
run 0 audit -f m.emc 'gibbs(ring(10))' walk
has out 'the chance that an update gives one coordinate a value'
run 1 audit -f m.emc --resolution 0.5 'gibbs(ring(10))' walk
has out 'update by update'
run 1 audit -f m.emc 'gibbs(ring(10), blocks=[[i] for i in 0..8])' walk
has out 'which is impossible'
draw 'simulate(gibbs(ring(2)), 400)' >walk
run 0 audit -f m.emc --resolution 0.5 'gibbs(ring(2))' walk
run 1 audit -f m.emc --resolution 0.1 'gibbs(ring(2))' walk

draw 'sample(N, 2000)' >draws
run 0 audit -f m.emc N draws
has out 'PASS: 2000 draws'
run 1 audit 'normal([1, -2], [[1, 1/4], [1/4, 1]])' draws
has out 'the slope of the innovation in coordinate 1 against that in coordinate 0'
run 1 audit -f m.emc --format json 'gibbs(N)' draws
has out '"finding": {"description": "the '
run 0 audit -f m.emc --thin 20 'gibbs(N)' draws
run 1 audit -f m.emc 'gibbs(N, scan="random")' draws
has out 'The draw on line 2 is impossible'
run 2 audit -f m.emc 'gibbs(N, scan="permutation")' draws
has err 'audit the ends against the target'
run 2 audit -f m.emc --resolution 0.1 N draws
run 2 audit -f m.emc N noise
has err 'a state has 2 coordinates'
run 0 audit 'normal(0, 1)' noise
run 1 audit 'normal(0, 1.3)' noise
has out 'the mean square'

ar 0.5 0 1 3000 | cut -d, -f1 >walk
run 0 audit 'autoregression(1/2)' walk
run 1 audit 'normal(0, 4/3)' walk
has out 'look like one run'
awk 'BEGIN { print "iteration,x" } NR % 3 == 0 { print NR "," $1 }' walk >thinned
run 0 audit 'autoregression(1/2)' thinned
has out 'of 3 steps each'
awk 'BEGIN { print "1.x,2.x" } { x[NR] = $1 } END { for (t = 1; t <= 1500; t++) print x[t] "," x[t + 1500] }' walk >beside
run 0 audit 'autoregression(1/2)' beside
has out '2998 transitions in 2 runs'
{ echo x; cat walk; echo x; cat walk; } >twice
run 1 audit 'autoregression(1/2)' twice
has out 'against that of the run before'

# The second coordinate has no noise of its own.
second='autoregression([[1/2, 1/4], [1, 0]], noise=[[1, 0], [0, 0]])'
ar 0.5 0.25 1 1000 >walk
run 0 audit "$second" walk
echo 0.5,9.5 >>walk
run 1 audit "$second" walk
has out 'line 1001 is impossible'

awk '{ printf "%.1f\n", $1 }' noise >rounded
run 0 audit 'normal(0, 1)' rounded
awk '{ printf "%.0f\n", $1 }' noise >rounded
run 2 audit 'normal(0, 1)' rounded
has err 'print them with more digits'
for bad in NaN inf word 1e300; do
    { cat noise; echo $bad; } >spoilt
    run 2 audit 'normal(0, 1)' spoilt
    has err "spoilt:3001: error: the draw $bad is"
done
{ cat noise; echo 1234567.8; } >spoilt
run 1 audit 'normal(0, 1)' spoilt
run 2 audit 'poisson(1)' noise
has err 'finite or normal'
