# Laws and conditioning on a path, at sizes that paths cannot be listed at, and their refusals.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >model.emc <<'END'
P = chain([[3/4, 1/4], [1/4, 3/4]])
J = augment(P, x -> bernoulli(1/4 + x / 2))
hidden = augment(chain([[0.1, 0.9], [0.9, 0.1]]), z -> dist([z, 1 - z], [3, 1]))
cycle = chain(0..4, x -> point((x + 1) % 5))
first(a, b) = a
second(a, b) = b
G = average(gibbs(normal([0], [[1]])), [1], 2)

raw = average(J, second, 5000, start=0)
claim variance(raw) == variance(pathwise(raw, first)) + residual_variance(raw, first)
claim variance(pathwise(raw, first)) == variance(termwise(raw, first))
unfresh = average(J, second, 3, start=[0, 1])
refute variance(pathwise(unfresh, first)) == residual_variance(average(J, second, 3, start=0), first)
claim residual_variance(unfresh, first) == 2 * (3/16) / 9
claim variance(law(average(P, [0, 1], 300))) == variance(average(P, [0, 1], 300))
claim moment(average(P, [1, 2], 40), 5) == moment(law(average(P, [1, 2], 40)), 5)
claim moment(average(P, [1, 2], 2), -1) == 3/8 + 1/4 * 2/3 + 3/8 / 2
claim "few paths, though 2^101 strings": variance(pathwise(average(cycle, 0..4, 101), [0, 0, 0, 1, 1])) == 2 / 101^2
claim likelihood(cycle, 0..4, [0, 7]) == 0
claim "ties go to the first state": best_path(chain([[1/2, 1/2], [1/2, 1/2]]), [0, 0], [0, 0]) == [0, 0]
END
run 0 check model.emc

refused() {
    run "$1" eval -f model.emc "$2"
    has err "$3"
}
refused 3 'variance(pathwise(average(hidden, first, 100), second))' 'enumerated paths'
refused 3 'law(pathwise(average(J, second, 100), first))' 'enumerated paths'
refused 3 'law(average(P, [0, 1], 10^7))' 'enumerated paths'
refused 3 'law(average(P, [0, 1], 10^12))' 'items'
refused 3 'moment(average(P, [0, 1], 10^12), 3)' 'bits in one number'
refused 3 'law(average(P, [0, 1], 9, thin=2^60))' '2^62'
refused 2 'law(average(P, [0, 1], 2), average(lazy(P), [0, 1], 2))' 'the same chain'
refused 2 'law(average(P, [0, 1], 2), average(P, [0, 1], 2, start=0))' 'the same start'
refused 2 'law(G)' 'finite'
refused 2 'pathwise(G, [0])' 'finite'
refused 2 'pathwise(pathwise(raw, first), first)' 'conditioned on a path'
refused 2 'given(unfresh, first, [0, 0])' '2 values were observed, but the average has 3 terms'
refused 2 'given(unfresh, first, [1, 0, 0])' 'probability 0'
refused 2 'value(pathwise(unfresh, first), [[1, 0], [0, 0], [0, 0]])' 'probability 0'
refused 2 'smooth(cycle, 0..4, [0, 2])' 'probability 0'
refused 2 'best_path(cycle, 0..4, [0, 2])' 'probability 0'
refused 2 'likelihood(P, [0, 1], [])' 'at least one value'
refused 2 'likelihood(P, [0, 1], [0, true])' 'observed value 1 is true'
refused 2 'likelihood(chain(identity(2)), [0, 1], [0])' 'closed classes'
refused 2 'metropolis(bernoulli(1/2), 3)' 'a function, a chain or a matrix'
refused 2 'metropolis(bernoulli(1/2), identity(3))' 'states'
refused 2 'metropolis(bernoulli(1/2), x -> x)' 'distribution'
