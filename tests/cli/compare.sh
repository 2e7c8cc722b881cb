# compare: each tolerance at its edge, what never passes, and the likely causes.
. "${top_srcdir:-.}/tests/cli/lib.sh"

# against STATUS EXPR THEIRS [OPTION...]
against() {
    printf "%b\n" "$3" >theirs
    wanted=$1 expression=$2
    shift 3
    run "$wanted" compare "$expression" theirs "$@"
}

against 0 '1/3' 0.3333333333333333
has out 'correct digits  16'
has out 'ulps            0'
against 0 '[1/3, 2, true]' '1/3, 2, 1'
has out 'correct digits  all'
against 0 '[1, 2]' 'value\n1\n2'
against 0 '[[1], [2]]' '1 2'
echo 0.5 | run 0 compare 1/2 -

against 0 1 1.000000001
against 1 1 1.0000000010000000001
against 0 -2 -2.02 --rtol 1/100
against 1 -2 -2.021 --rtol 1/100
against 0 1 1.5 --rtol 0 --atol 0.5
against 1 1 1.51 --rtol 0 --atol 0.5
against 1 '10^-400' 0
against 1 '1 + 10^-400' 1 --rtol 0
has out 'correct digits  400'

# An exact zero.
against 0 '[0, -100, inf]' '1e-9 -100 inf'
against 1 '[0, -100, inf]' '1.1e-9 -100 inf'
against 0 '[0, -1/100, 5]' '1e-11 -0.01 5'
against 1 '[0, -1/100, 5]' '1.1e-11 -0.01 5'
against 1 '[0, 1000, 10^12]' '999 1e3 1e12'
against 1 '[0, 10^12]' '1e-6 1e12' --ulps 1
against 1 '[0, inf]' '1e-300 inf' --rtol 1
against 1 0 5e-324 --ulps 1
against 1 0 1e-300
against 0 0 1e-300 --atol 1e-12
against 0 '[0, 1]' '1e-16 1' --ulps 1
against 1 '[0, 1]' '1e-15 1' --ulps 1

against 0 0.3 0.29999999999999999 --ulps 0
against 1 0.3 0.30000000000000004 --ulps 0
against 0 0.3 0.30000000000000004 --ulps 1
against 0 0.3 0.30000000000000004 --ulps 0 --atol 1e-16
against 1 0.3 0.30000000000000004 --ulps 1 --rtol 1e-17
against 1 1 -1 --ulps 1000000
against 1 '10^400' 2e400 --ulps 1000000

against 0 '81/1024' 0.0791 --printed
against 1 '81/1024' 0.07911 --printed
against 0 0.25 0.2 --printed
against 0 1260 1.3e3 --printed
against 0 '[2.4, 7]' '2 7' --printed
against 1 '[2.4, 7]' '2 7.0' --printed
against 0 '[0.005, 0.995, -1.005, 2.5]' '0 1 -1 2' --printed
against 1 '[1/4, 1/4, 1/4, 1/4]' '0 0 0 0' --printed
against 1 0.9949 1 --printed
against 1 -1.0051 -1 --printed
against 0 0.6 1. --printed
against 1 0.3 1/3 --printed
has out 'theirs          1/3'

# What never passes.
for missing in NaN NA nan; do
    against 1 '[1, 2]' "$missing\n1\n2" --rtol 1e9
    has out 'wrong shape: theirs is a list of 3'
    against 1 '[0, 1, 2]' "$missing\n1\n2" --rtol 1e9 --atol 1e9
    has out 'worst entry     [0], on line 1'
done
against 1 '[1, inf]' '1 -inf'
against 1 '[1, inf]' '1 1e308'
against 1 '[1, 2]' '1 inf'
against 1 '[1, 1, 1, 1]' '1 1\n1 1'
has out 'theirs is a 2 by 2 matrix, but the exact value is a list of 4'
against 1 '[1, 1]' 1
has out 'theirs is one number'
against 2 1 'no numbers'
against 2 1 ''
against 2 '[]' 1
has err 'holds no numbers'
against 2 '[1, "a"]' '1 2'
has err 'must be a number, a list of numbers or a matrix'
against 2 '[[1], [2, 3]]' '1 2 3'
against 2 'chain([[1]])' 1
has err 'matrix(P)'
against 2 1 1 --rtol -1
has err '--rtol must be'
run 2 compare 1 absent
has err 'cannot open'

# A real is exact, however it is to be printed.
against 0 'sqrt(2)' 1.4142135623730951 --ulps 0
against 1 'sqrt(2)' 1.4142135623730949 --ulps 0
has out 'exact           ≈ 1.4142135623730950'
against 0 'sqrt(2)' 1.414213562373095048801688724209698078569671875376948 --printed
has out 'correct digits  52'
against 1 'sqrt(2)' 1.414213562373095048801688724209698078569671875376949 --printed
against 1 'sqrt(2, digits=3)' 1.41
has out 'too few digits'
against 0 'sqrt(2, digits=3)' 1.414 --printed
against 1 '[sqrt(2), 1]' 'NaN 1'
against 0 '-exp(1)' -2.718281828
against 1 '-exp(1)' -2.71828182
against 1 '[exp(1), exp(2)]' '5.436563656918090 14.77811219786130'
has out 'times 2'
against 0 'exp(1)' 2.718281828459045 --format json
has out '"exact": {"expression": "exp(1)", "decimal": "2.71828182845905"}'
# Ties and zeros in disguise are decided.
one='(sqrt(2) + 1) * (sqrt(2) - 1)'
against 0 "$one" 1 --rtol 0
has out 'correct digits  all'
against 0 "$one" 1.001 --rtol 0.001
against 1 "$one" 1.0010000000000000000000000000000000000000000000000001 --rtol 0.001
against 0 "[$one - 1, exp(-1)]" '3.6e-10 0.36787944117'
against 1 "[$one - 1, exp(-1)]" '3.7e-10 0.36787944117'
# A difference that is too small to be found matters only where the verdict rests on it.
one='normal_cdf(1000)'
against 0 "$one" 1
against 1 "$one" 1.1
against 3 "$one" 1 --rtol 0
has err 'undecided'
against 3 "[$one - 1, 1]" '1e-17 1'
has err '--atol'
against 0 "[$one - 1, 1]" '1e-17 1' --atol 1e-12
against 1 "[$one - 1, 1]" '0.5 1'

# Names. The stationary law is [2/3, 1/3].
cat >named.emc <<'END'
P = chain([[3/4, 1/4], [1/2, 1/2]], states=["sun", "rain"])
Q = chain([[1/2, 1/2], [1/4, 3/4]], states=["rain", "sun"])
law(R) = stationary(R)
cycle(S) = chain([[0, 1, 0], [0, 1/2, 1/2], [1/4, 0, 3/4]], states=S)
ruin = chain([[1/2, 1/4, 1/4], [0, 1, 0], [0, 1/4, 3/4]], states=["a", "end", "b"])
END
named() {
    against "$@" -f named.emc
}
for law in 'stationary(P)' 'law(Q)' 'stationary(P=P)' 'stationary(P) @ P' 'stationary(P)[[1, 0]]' \
    '-(law(P) - 3 * law(P)) / 2' '[abs(p) for p in law(P)]' 'sum(stationaries(Q))' 'stationaries(P)' \
    '[2/3 if x == "sun" else 1/3 for x in states(Q)]' 'probs(dist(["rain", "sun"], [1, 2]))' \
    'P @ [1, -1/3] - [0, 0]' '[law(chain(matrix(Q), states=states(Q))) for _ in 1..200][0]' \
    'transpose([law(Q)])'; do
    named 0 "$law" 'rain,sun\n1/3,2/3'
    has out 'matched         by name'
    named 0 "$law" 'state,p\nsun,2/3\nrain,1/3'
    named 1 "$law" 'rain,sun\n2/3,1/3'
    named 1 "$law" 'state,p\nsun,1/3\nrain,2/3'
done
named 1 'law(P)' 'state,p\nrain,1/3\nsun,0.5' --format json
has out '"matched_by": "name"'
has out '"index": ["0"], "line": "3"'
for header in a,b rain,snow rain,rain; do
    named 0 'law(P)' "$header\n2/3,1/3"
    has out 'matched         by position'
done
for unknown in '[2/3, 1/3]' 'law(P) + 0 * law(Q)' '[law(P)[i] for i in 0..1]'; do
    named 0 "$unknown" 'rain,sun\n2/3,1/3'
    has out 'by position'
done
named 0 'law(P)' 'p\n2/3\n1/3'
lacks out matched
for theirs in ',rain,sun\nrain,1/2,1/2\nsun,1/4,3/4' ',rain,sun\nsun,1/4,3/4\nrain,1/2,1/2' \
    'rain,sun\n1/2,1/2\n1/4,3/4' ',rain,sun\n0,1/2,1/2\n1,1/4,3/4'; do
    named 0 'matrix(P)' "$theirs"
    named 0 'inverse(inverse(matrix(Q)^1 + 0 * identity(2)))' "$theirs"
    named 1 'transpose(matrix(P))' "$theirs"
    has out transposed
done
named 1 'matrix(P)' ',rain,sun\nrain,3/4,1/4\nsun,1/2,1/2'
named 0 '[marginal(P, "sun", t) for t in 0..1]' ',rain,sun\nfirst,0,1\nnext,1/4,3/4'
has out 'rows by position, columns by name'
named 0 'visits(ruin)' ',b,a\nb,4,0\na,2,2'
named 1 'visits(ruin)' ',b,a\nb,2,2\na,0,4'
named 0 'law(cycle(["a", "b", "c"]))' 'c,a,b\n4/7,1/7,2/7'
named 1 'law(cycle(["a", "b", "c"]))' 'c,a,b\n2/7,4/7,1/7'
named 0 'law(cycle([5, 1/2, 7]))' 'state,p\nx,1/7\ny,2/7\nz,4/7'
named 0 'law(cycle([5, 1/2, 7]))' ',p\n7,4/7\n5,1/7\n0.5,2/7'
named 0 'law(cycle(0..2))' ',p\n1,1/7\n2,2/7\n3,4/7'
named 0 'law(cycle([[0, true], [0, false], [1, true]]))' \
    '"(1, True)","(0, True)","(0, False)"\n4/7,1/7,2/7'
against 0 '[1/5, 4/5]' '0\n0.2\n0.8'

# Causes.
against 1 '[1/3, 2/3]' '0.333 0.667'
has out 'too few digits'
against 1 '1/3' 3.333333333333333148e-01 --printed
has out 'more digits than a double holds'
against 1 '[[1, 2/3], [3, 4]]' '1 3\n0.666667 4'
has out 'transposed'
has out 'worst entry     [0][1], on line 1'
against 1 '[[1, 2, 3], [4, 5, 6]]' '1 4\n2 5\n3 6'
has out 'transposed'
against 1 '[3, 2, inf]' 'inf 2 3'
has out 'reverse order'
against 1 '[9, 5, 2, 1]' '5 2 1 0'
has out 'their entry k is exact entry k + 1'
against 1 '[5, 2, 1]' '9 5 2 1'
has out 'their entry k + 1 is exact entry k'
against 1 '[9/7, 0, -3]' '1.4285714285714286 0 -3.3333333333333335'
has out 'times 10/9'
against 1 '33/100' 0.33033033033033035
has out 'times 1000/999'
against 1 '[1, 2, 3]' '3.14159 6.28319 9.42478'
has out 'times 3.14159'
against 1 19 9.5
has out 'times 1/2'
against 1 10 2.5
has out 'times 1/4'
against 1 '[1, 7]' '1.00000271828183 7.00001902797281'
has out 'times 1.00000'
against 1 '[2000000002, 2000000000]' '2000000115.1277325 2000000113.1277325'
lacks out 'likely cause'
against 1 19 9.7
lacks out 'likely cause'
for theirs in '1.1 2.7 2.9' '0 0 0' '1.0000001 2.0000003 2.9999999'; do
    against 1 '[1, 2, 3]' "$theirs"
    lacks out 'likely cause'
done
against 1 '1/3' 0.4190573816
lacks out 'likely cause'

against 1 '[[1, 2], [3, 4]]' '2 4\n6 8' --format json
is out '{"status": "fail", "criterion": "rtol 1e-9", "shape": ["2", "2"], "same_shape": true, "causes": ["factor"], "factor": "2", "mismatches": "4", "correct_digits": "0", "relative_error": "1", "ulps": "4.5036e+15", "worst": {"index": ["0", "0"], "line": "1", "theirs": "2", "exact": "1", "relative_error": "1"}}'

# The states follow a filter and a row of a chain, and are known in another dress.
cat >named.emc <<'END'
W = chain([[3/4, 1/4], [3/4, 1/4]], states=["sun", "rain"])
T = chain([[0, 3/4, 1/4], [0, 3/4, 1/4], [0, 3/4, 1/4]], states=["fog", "sun", "rain"])
S = chain([[3/4, 1/4], [3/4, 1/4]], states=[2, 1])
END
# by_name EXPR THEIRS, where THEIRS gives 0.25 to the second state and 0.75 to the first.
by_name() {
    against 0 "$1" "$2" -f named.emc
    has out 'matched         by name'
    against 1 "$1" "$(printf %s "$2" | sed 's/25/X/; s/75/25/; s/X/75/')" -f named.emc
}
by_name '[p for p in stationary(T) if p > 0]' 'rain,sun\n0.25,0.75'
by_name 'W[0]' 'rain,sun\n0.25,0.75'
for theirs in 'Rain,Sun\n0.25,0.75' 'pi[rain],pi[sun]\n0.25,0.75' 'rain: 0.25\nsun: 0.75' \
    ',state,p\n0,rain,0.25\n1,sun,0.75'; do
    by_name 'stationary(W)' "$theirs"
done
by_name 'stationary(S)' '   1    2\n0.25 0.75'
by_name 'stationary(S)' 'state,p\n1,0.25\n2,0.75'
against 0 'stationary(S)' 'p[1],p[2]\n0.75,0.25' -f named.emc
has out 'by position'
against 1 'stationary(S)' '1 3\n0.75 0.25' -f named.emc
has out 'wrong shape'
against 0 '[p for p in stationary(W) for k in 1..2]' 'a,b,c,d\n0.75,0.75,0.25,0.25' -f named.emc
has out 'by position'

# pandas' header is dropped only if it is the one row too many.
against 0 '[1/5, 4/5]' '0\n.2\n.8'
against 0 '[0, 1/5, 4/5]' '0\n.2\n.8'
against 0 '[1/5, 4/5]' '0,1\n.2,.8'
against 1 '[1/5, 4/5]' '0.0\n.2\n.8'
against 1 '[1/5, 4/5]' '1\n.2\n.8'
against 1 '[0, 1]' '0\n0\n1'

against 2 1/4 '0.25\nTypeError: no such dtype: real'
against 1 '[1/25, 24/25]' '0.0e+00 9.6e-01' --printed
against 0 '[0, 24/25]' '0.0e+00 9.6e-01' --printed
