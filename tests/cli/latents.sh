# explain on chains that are not finite, and audit of coordinates by name.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >m.emc <<'END'
P = chain([[3/4, 1/4], [1/4, 3/4]])
raw = average(augment(P, x -> normal(x, 1)), (x, z) -> z^2, 4)
Ring = augment(chain([[0, 1, 0], [0, 1/2, 1/2], [1/2, 0, 1/2]]), x -> poisson(x + 1))
G = gibbs(joint(beta(2, 4), t -> binomial(3, t)))
pair = gibbs(normal([0, 0], [[1, 1/2], [1/2, 1]]))
END

run 0 explain -f m.emc raw --given '(x, z) -> x'
has out '1  1/2         2           6  1'
has out '289/256 = 33/256 + 1'
run 0 explain -f m.emc 'termwise(raw, (x, z) -> x)'
has out 'asked about is termwise, with variance 33/256'
run 0 explain -f m.emc raw
has out 'N² Var(Y) = 19/4·N - 1 + (1/2)^N'
run 2 explain -f m.emc raw --given '(x, z) -> z^2'
has err 'the latent itself, or not depend on it'
run 0 explain -f m.emc 'average(Ring, (x, z) -> z, 2)' --given '(x, z) -> x > 0'
has out 'does not hold'
has out '34/25 = 4/25 + 6/5'

run 0 explain -f m.emc 'termwise(average(G, (t, x) -> t, 4), (t, x) -> x)'
has out 'Liu, Wong and Kong'
has out '22/5103 < 22/1701'
run 0 explain -f m.emc 'average(G, (t, x) -> x, 4, start=[1/2, 1])' --given '(t, x) -> t'
has out 'does not extend to the given start'
run 0 explain -f m.emc 'average(pair, (x, y) -> x^2, 4)' --given '[1]'
has out '8993/262144 < 8993/16384'
lacks out coefficient
run 0 explain 'average(autoregression(1/2), x -> x, 4)'
has out '4/3·(1/2)^k'

# The columns are swapped, and a third is no coordinate.
cat >named.emc <<'END'
plain = joint(bernoulli(1/5), a -> bernoulli(1/2 + a / 4))
named = joint(bernoulli(1/5), a -> bernoulli(1/2 + a / 4), names=["a", "b"])
END
run 0 eval -f named.emc --format csv '[[b, 7, a] for (a, b) in simulate(gibbs(plain), 2000)]'
{ echo b,energy,a; cat out; } >draws.csv
run 0 audit -f named.emc 'gibbs(named)' draws.csv
run 1 audit -f named.emc 'gibbs(named)' draws.csv --columns b,a
sed '1s/,a/,c/' draws.csv >misnamed.csv
run 2 audit -f named.emc 'gibbs(named)' misnamed.csv
has err 'the columns are b, energy, c'

# A network on standard input, and one where a chain is needed.
lawn=$top_srcdir/tests/formats/files/lawn.bif
run 0 eval 'prob(observe(load("-"), ["grass"], ["wet"]), (rain, hose) -> rain == "yes")' <"$lawn"
is out 891/2491
run 2 analyze "$lawn"
has err 'a Bayesian network, not a chain'
