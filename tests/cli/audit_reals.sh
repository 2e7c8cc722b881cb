# audit and compare on samplers at a temperature, and on states that are irrational.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >m.emc <<'END'
beta = 1
well(beta) = metropolis(dist(0..4, x -> exp(-beta * (x - 2)^2)), x -> uniform([(x + 1) % 5, (x - 1) % 5]))
spins = [[a, b, c] for a in [-1, 1] for b in [-1, 1] for c in [-1, 1]]
ising(beta) = gibbs(dist(spins, s -> exp(beta * (s[0] * s[1] + s[1] * s[2]))))
grid = [sqrt(3), 1, sqrt(2), sqrt(2) / 3 + sqrt(3) / 7 + sqrt(5) / 11 + sqrt(7) / 13 + 3^-60]
G = chain(grid, x -> dist(grid, y -> x + y))
END

awk 'BEGIN { srand(1); for (t = 0; t < 40000; t++) {
    y = (x + (rand() < 0.5 ? 1 : 4)) % 5
    if (rand() < exp(((x - 2)^2 - (y - 2)^2) / 2)) x = y
    print x + 0
} }' >well
run 0 audit -f m.emc 'well(1/2)' well
run 1 audit -f m.emc 'well(3/5)' well
lacks err 'would fit'
awk 'NR % 3 == 0' well >thinned
run 0 audit -f m.emc 'well(1/2)' thinned --thin 3
run 1 audit -f m.emc 'well(1/2)' thinned --thin 4
lacks err 'would fit'
run 1 audit -f m.emc 'well(1/2)' thinned
has err 'would fit if each row were 3 steps after the last'
# A probability far below the least double is possible, and is no help to a sampler that takes it.
run 1 audit -f m.emc 'well(1000)' well
lacks out 'impossible'
awk 'BEGIN { for (t = 0; t < 1000; t++) print 2 }' >frozen
run 0 audit -f m.emc 'well(1000)' frozen

awk 'function spin(field) { return rand() < 1 / (1 + exp(-field)) ? 1 : -1 }
BEGIN { srand(1); b = 1; c = 1; for (t = 0; t < 40000; t++) {
    a = spin(b); b = spin(a + c); c = spin(b)
    print a, b, c
} }' >spins
run 0 audit -f m.emc 'ising(1/2)' spins
run 1 audit -f m.emc 'ising(11/20)' spins

awk 'BEGIN { for (x = 0; x < 5; x++) z += w[x] = exp(-(x - 2)^2 / 2)
    for (x = 0; x < 5; x++) printf "%.17g\n", w[x] / z }' >law
run 0 compare -f m.emc 'stationary(well(1/2))' law --ulps 4
run 1 compare -f m.emc 'stationary(well(0.50000001))' law
awk 'BEGIN { printf "1e-17 %.17g\n", (exp(1) - 1) / (exp(1) + 1) }' >moments
moments='[mean(ising(beta), s -> s[0]), mean(ising(beta), s -> s[0] * s[1])]'
run 0 compare -f m.emc -D beta=1/2 "$moments" moments
run 1 compare -f m.emc -D beta=0.50000001 "$moments" moments

exactmc eval -f m.emc --format csv 'simulate(G, 3000)' >printed
run 0 audit -f m.emc G printed
has out '2999 transitions'
run 1 audit -f m.emc 'lazy(G)' printed
exactmc eval -f m.emc --format csv '[decimal(x, 5) for x in simulate(G, 3000)]' >rounded
run 0 audit -f m.emc G rounded
has out '2999 transitions'
echo 1.4143 >>rounded
run 2 audit -f m.emc G rounded
has err 'is not a state'
