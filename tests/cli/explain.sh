#!/bin/sh
# exactmc explain
. "${top_srcdir:-.}/tests/cli/lib.sh"

# says TEXT: the output contains the text, wherever its lines break.
says() {
    tr -s ' \n' '  ' <out >flat
    has flat "$1"
}

cat >m.emc <<'END'
P = chain([[3/4, 1/4], [1/4, 3/4]])
J = augment(P, x -> bernoulli(1/4 + x/2))
first(x, z) = x
raw = average(J, (x, z) -> z, 4)

reading(z) = dist([z, 1 - z], [3, 1])
K = chain(grid(0..1, 0..1), (x, z) -> map(joint(dist([1 - z, z], [9, 1]), reading), (a, b) -> [b, a]))
persistent(N) = average(K, (x, z) -> z, N)

named = chain([[1/2, 1/3, 1/6], [1/5, 2/5, 2/5], [3/7, 1/7, 3/7]], states=["a&b", "$x_1%", "|*"])
ring(n) = chain(0..n-1, x -> dist([x, (x + 1) % n], [1, 2]))
G = gibbs(normal([0, 0], [[1, 1/2], [1/2, 1]]), blocks=[[1], [0]])
H = gibbs(normal([0, 0, 0], [[1, 1/2, 1/2], [1/2, 1, 1/4], [1/2, 1/4, 1]]), blocks=[[0, 2], [0], [1], [2]])
direct(scan) = gibbs(normal([0, 0], [[1, 1/2], [1/2, 1]]), scan=scan, blocks=[[0, 1], [1]])
END

# The worked example, from each of the three estimators.
for estimator in 'raw' 'termwise(raw, first)' 'pathwise(raw, first)'; do
    run 0 explain -f m.emc "$estimator" --given first
    says 'g π(g) H V 0 1/2 1/4 3/16 1 1/2 3/4 3/16'
    says '0 1/16 4 1/4 1 1/32 6 3/16 2 1/64 4 1/16 3 1/128 2 1/64'
    has out 'γ_k = 1/16·(1/2)^k'
    has out 'N² Var(termwise) = 3/16·N - 1/4 + 1/4·(1/2)^N'
    says 'variance theorem holds'
    has out '81/1024 = 33/1024 + 3/64'
done
says 'asked about is pathwise, with variance 33/1024'
run 0 explain -f m.emc 'termwise(raw, first)'
has out '81/1024 = 33/1024 + 3/64'
run 0 explain -f m.emc 'termwise(raw, first)' --given '[0, 0, 0, 0]'
has out '33/1024 = 0 + 33/1024'
run 0 explain -f m.emc raw
says 'for k ≥ 1 and N ≥ 1'
lacks out termwise

# Conditioning twice is not conditioning the raw average on the second summary.
run 0 explain -f m.emc 'termwise(termwise(raw, first), (x, z) -> z)'
has out 'γ_k = 1/256·(1/2)^k'
lacks out 'Var(termwise)'

# Each way in which the hypothesis can fail.
run 0 explain -f m.emc 'persistent(4)' --given first
says 'The states [0, 0] and [0, 1] show the same summary, but the transition to g = 0 has probability 3/10 from the first and 7/10 from the second'
says 'raises the variance: Var(termwise) = 199/16000 > 23/2000'
has out '23/2000 = 22067411/22121264000 + 1858617/176970112'
run 0 explain -f m.emc 'persistent(100)' --given first
says 'the paths are too many'
run 0 explain -f m.emc 'average(P, [0, 1], 2)' --given '[7, 7]'
says 'the transition to the state 0 has probability 3/4 from 0 and 1/4 from 1'
run 0 explain -f m.emc 'average(J, (x, z) -> z, 1, start=[0, 1])' --given first
says 'the first averaged state is not drawn that way'
says 'leaves the variance as it was'
run 0 explain -f m.emc 'average(J, (x, z) -> z, 2, start=[0, 1], burn=1)' --given first
says 'variance theorem holds'
has out 'μ_k = 1/2 - 1/8·(1/2)^k'
has out 'bias = E(raw) - θ = -3/32'
run 0 explain 'average(chain([[0, 1], [0, 1]]), [0, 1], 2)' --given '[0, 1]'
says '0 0 undefined undefined'

# A two-block sweep has a guarantee of its own, in either order and however it was made.
cat >>m.emc <<'END'
pairs = dist(grid(0..2, 0..2), [5, 1, 2, 1, 7, 1, 3, 1, 4])
other(x, y) = y
END
for chain in 'gibbs(pairs)' 'gibbs(pairs, blocks=[[1], [0]])' \
    'chain(matrix(gibbs(pairs)), states=support(pairs))'; do
    run 0 explain -f m.emc "average($chain, (x, y) -> x^2, 3)" --given other
    says 'No term is negative'
    says 'guaranteed not to raise the variance, at any N. Here it lowers'
done
run 0 explain -f m.emc 'average(gibbs(pairs), (x, y) -> x, 3, thin=2, start=[0, 0])' --given other
says 'c_k never rises'
says 'does not extend to the given start'
run 0 explain -f m.emc 'average(G, [1, 0], 2)' --given '[1]'
says 'guaranteed not to raise'
for estimator in 'average(gibbs(pairs), (x, y) -> x - 9 * y, 3)' \
    'average(gibbs(pairs, scan="random"), (x, y) -> x, 3)'; do
    run 0 explain -f m.emc "$estimator" --given other
    says 'comes with no guarantee'
done

# Long fractions are rounded, and not called equal to their roundings.
for format in text markdown latex; do
    run 0 explain -f m.emc 'average(J, (x, z) -> z, 10^5, start=[0, 1], burn=1)' --given first \
        --format $format
    [ "$(wc -c <out)" -lt 8000 ] || fail 'the derivation is too long to read'
    says 'too long for the page'
    lacks out '= 0.00000374997'
    has out ' 0.00000374997'
done

# Starts, several stationary laws, irrational eigenvalues and large chains.
run 0 explain 'average(chain([[1, 0], [0, 1]]), [0, 1], 3, start=[1/2, 1/2], thin=2)'
says 'in steps of 2. The chain has a given start, and several stationary laws'
has out 'Var(Y) = 1/4'
lacks out bias
run 0 explain -f m.emc 'average(ring(3), [3, 0, 0], 50)'
has out 'q(z) = 1 + 1/3·z^2'
says 'With the later lags as well'
run 0 explain -f m.emc 'average(ring(40), x -> x == 0, 3)' --given 'x -> x'
says 'degree 39'
says 'the first 32 of 40 rows'
run 0 explain -f m.emc 'average(ring(5000) @ ring(5000), x -> x == 0, 2)' --given 'x -> x % 2'
says 'too large for a closed form'
says 'was not checked'
run 0 explain -f m.emc 'average(P, [1, 1], 3)'
has out 'γ_k = 0'

# Gaussian chains.
run 0 explain -f m.emc 'average(G, [1, 0], 2)' --given '[1]'
says 'The transition of coordinate 1, which is in it, depends on coordinate 0'
run 0 explain -f m.emc 'average(H, [0, 1, 0], 2)' --given '[1, 2]'
says 'still depends on the present coordinate 1'
run 0 explain -f m.emc 'termwise(average(G, [1, 0], 2), [1])'
says 'coordinates were not given'
for scan in systematic permutation; do
    run 0 explain -f m.emc "termwise(average(direct(\"$scan\"), [1, 1], 3), [0])" --given '[0]'
    says 'variance theorem holds'
    has out '1 = 3/4 + 1/4'
    says 'asked about is termwise'
done
run 0 explain -f m.emc 'termwise(average(direct("systematic"), [1, 1], 3), [0])' --given '[]'
has out '3/4 = 0 + 3/4'
run 0 explain -f m.emc 'average(direct("systematic"), [1, 1], 3, start=[5, 5])' --given '[0]'
says 'the first averaged state is not drawn that way'

# The other formats, in which a user's states stay text.
run 0 explain -f m.emc 'average(named, [0, 1, 5], 30)' --given 's -> s == "a&b"' --format markdown
has out '## The variance identity'
has out '\|\*'
has out 'Var(termwise) ≈ 0.'
run 0 explain -f m.emc 'persistent(7)' --given first
says 'In rounded decimals'
run 0 explain -f m.emc 'average(P, [0, 1], 2, thin=2)'
has out 'f(X_(2k))'
run 0 explain -f m.emc 'average(named, [0, 1, 5], 3)' --digits 3
says '0 4.70 3 14.1'
run 0 explain -f m.emc raw --given first --format latex
has out '\[ \frac{81}{1024} = \frac{33}{1024} + \frac{3}{64} \]'
mv out example.tex
run 0 explain -f m.emc 'average(named, [0, 1, 5], 900, start="|*")' --given '[0, "#", "#"]' \
    --format latex
has out 'a\&b'
has out 'too long for the page'
if command -v pdflatex >/dev/null && kpsewhich booktabs.sty >/dev/null; then
    printf '%s\n' '\documentclass{article}\usepackage{booktabs}\begin{document}' >page.tex
    cat example.tex out >>page.tex
    printf '%s\n' '\end{document}' >>page.tex
    pdflatex -draftmode -halt-on-error -interaction=nonstopmode page.tex >err 2>&1 ||
        fail 'the LaTeX does not compile'
fi

# Slips.
run 2 explain -f m.emc P
has err 'explain needs an estimator, not a chain'
run 2 explain -f m.emc missing
run 2 explain -f m.emc raw --given missing
has err '<--given>'
run 2 explain -f m.emc raw --given '[0, 1]'
run 2 explain -f m.emc 'pathwise(raw, first)' --given '(x, z) -> z'
has err 'already conditioned'
run 2 explain -f m.emc 'average(G, [1, 0], 2)' --given first
has err 'list of coordinates'
run 2 explain -f m.emc 'average(G, [1, 0], 2)' --given '[2]'
run 2 explain 'average(chain([[1, 0], [0, 1]]), [0, 1], 3, start=0)' --given '[0, 1]'
has err 'closed classes'
run 3 explain -f m.emc 'average(P, [0, 1], 10^15)'
is out ''
