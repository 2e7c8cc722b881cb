# Parameters through the commands: what is printed, what is refused, and what replaces them.
. "${top_srcdir:-.}/tests/cli/lib.sh"
cp "$top_srcdir/tests/prove/common.emc" .

# prints EXPRESSION TEXT [OPTION...]
prints() {
    expression=$1 text=$2
    shift 2
    run 0 eval -f common.emc "$@" "$expression"
    is out "$text"
}
prints 'asymptotic_variance(T, [0, 1])' 'a * b * (2 - a - b) / (a + b)^3'
prints 'variance(average(P, [0, 1], N))' '(3 * N - 4 + 4 * (1/2)^N) / (4 * N^2)'
prints 'abs(x - 1/2)' '(2 * x - 1) / 2 if x >= 1/2 else (1 - 2 * x) / 2'
prints 'stationary(metropolis(dist(0..1, [1, s]), j -> point(1 - j)))' '[1 / (s + 1), s / (s + 1)]'
prints 'p^N / (1 - p)' '$\frac{p^{N}}{1 - p}$' --format latex
prints '[p, 1]' '[{"expression": "p", "decimal": null}, "1"]' --format json
prints '"a\"b" if x > 0 else "c"' '{"expression": "\"a\\\"b\" if x > 0 else \"c\"", "decimal": null}' --format json
prints '1 / p' '1 / p' --digits 3
prints 'derivative(p^3, p)' '3/4' -D p=1/2
prints 'limit(1 + 1 / N, N)' 1 -D N=4
prints '[limit(P, j) for j in 0..0]' '[[1/2, 1/2]]'

# refuses STATUS EXPRESSION PART [OPTION...]
refuses() {
    code=$1 expression=$2 part=$3
    shift 3
    run "$code" eval -f common.emc "$@" "$expression"
    has err "$part"
}
refuses 2 '1 / (2 * p - 1)' 'that is so at p = 1/2; add the condition p != 1/2'
refuses 2 'stationary(two(u, v))' 'that is so at u = 0, v = 0; add the condition'
refuses 2 'p' 'with p = 2, the conditions cannot all hold' -D p=2
refuses 2 'N' 'declared an integer' -D N=1/2
refuses 2 'simulate(T, 3, start=0)' 'simulate needs a number'
refuses 2 'simulate(chain([[0, 1], [1, 0]]), 3, start=[p, 1 - p])' 'simulate needs a number'
refuses 2 'sample(bernoulli(p), 3)' 'sample needs a number'
refuses 2 'mixing_time(T, 1/4)' 'mixing_time needs a number'
refuses 2 'law(average(P, [0, 1], N))' 'law needs a number, not N'
refuses 2 'variance(pathwise(average(R, g, N), [0, 0, 1]))' 'needs a number, not N'
refuses 2 'eigenvalues([[x, 1], [1, 0]])' 'does not split'
refuses 2 'floor(p)' 'no formula'
refuses 2 'uniform([p, 2])' 'no formula'
refuses 2 '1..N' 'can only be summed over'
refuses 2 'any_chain(2)' 'the whole right side of a definition'
refuses 2 'derivative(N^2, N)' 'a real variable'
refuses 2 'derivative(p^2, 1/2)' 'the name of a variable'
refuses 3 '(x + y + z + p + q + s + t)^400' 'past the fixed limit'
echo '0 1 0' >draws
run 2 audit -f common.emc T draws
has err 'audit needs a number'

run 0 table -f common.emc --for 'N in 1..2' 'variance(average(two(p, p), [0, 1], N))' --format csv
has out '2,"(1 - p) / 4"'
run 2 table -f common.emc --for 'N in 0..2' 'N'
has err 'with N = 0, the conditions cannot all hold'

run 0 explain -f common.emc 'average(augment(P, j -> bernoulli([p, q][j])), (j, l) -> l, N)' --given '(j, l) -> j'
has out 'over N times'
has out 'The hypothesis of the variance theorem holds'
lacks out 'Where '
run 0 explain -f common.emc 'average(two(u, 1/2), [0, 1], 2)'
has out 'and u > 0'
has out 'Where u == 1'

# The three words are not reserved, and a block's parameter hides a file's name.
cat >words.emc <<'END'
real = 1
integer = 2
where = 3
theorem "words" {
  real where where where > real
  claim where + integer > 3
}
END
run 0 check words.emc
has out 'proved for all real where where where > real'

# A value from one case is not used in another, though a chain of numbers remembers it.
cat >cases.emc <<'END'
import "common.emc"
f = [0, x]
claim (asymptotic_variance(P, f) if x != 0 else iat(P, f + [0, 1]) - 3) == 3 * x^2 / 4
refute asymptotic_variance(P, f) == 0
END
run 0 check cases.emc

printf 'real p 0 < p\n' >bad.emc
run 2 check bad.emc
has err 'write the conditions after the names'
printf 'real p where p > nought\nclaim p > 0\n' >bad.emc
run 2 check bad.emc
has err 'unknown name `nought`'

# A value that was worked out before a limit or a derivative cannot follow its variable.
cat >held.emc <<'END'
import "common.emc"
slope(w) = derivative(w, x)
far(w) = limit(w, N)
integer n where n <= 10
END
for held in '[derivative(w, x) for w in [x^2]]' 'slope(x^2)' 'far(1 / N)' \
    '[F(1 / N) for F in [far]]' '[derivative(w, c) for c in [1] for w in [c^2]]'; do
    run 2 eval -f held.emc "$held"
    has err 'would hold its value fixed'
    run 2 eval -f held.emc -D x=3 -D N=2 "$held"
    has err 'would hold its value fixed'
done
printf 'integer N where N >= 1\ntheorem "t" {\n for w in [1 / N]\n claim limit(w, N) > 0\n}\n' >loop.emc
run 2 check loop.emc
has err 'would hold its value fixed'
run 2 eval -f held.emc 'limit((-1)^(2 * s), s)'
has err 'its powers must be whole'
run 2 eval -f held.emc 'limit(1 / n, n)'
has err 'cannot grow'
printf 'real x\nr = x\nclaim derivative(x^2, r) == 0\n' >alias.emc
run 2 check alias.emc
has err 'cannot vary alone'

# A power whose base holds a power can be named in a message.
run 3 eval -f common.emc 'sum([(1 - p^j)^M for j in 1..N])'
has err 'no way is known to find the sum of'
