# Eigenvalues: what is proved, how it prints, and what is left undecided.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 0 check "$top_srcdir/tests/cli/spectra.emc"

run 0 eval 'root([-1, -1, 0, 1], 0)' 'eigenvalues([[0, 9], [8, 0]])[0]' 'spectrum([[0, 1], [-2, 0]], digits=3)[0][1]'
is out 'root([-1, -1, 0, 1], 0)
6 * sqrt(2)
1.41'

run 2 eval 'root([1, 0, 1], 0)'
has err 'no real root'
run 2 eval 'root([-1, 0, 1], 2)'
has err 'from 0 to 1, not 2'
run 2 eval 'root([0, 0], 0)'
has err 'the polynomial is 0'
run 2 eval 'eigenvalues([[0, pi], [-1, 0]])'
has err '2 of the 2 eigenvalues are not real'
run 2 eval 'spectrum([[1, 2]])'
has err 'must be square'

# (x - e)^3, whose roots no ball shows to be real; and a tie between z and -z.
run 3 eval 'eigenvalues([[0, 1, 0], [0, 0, 1], [exp(3), -3 * exp(2), 3 * exp(1)]])'
has err 'undecided'
run 3 eval 'spectrum([[0, pi, 0, 0], [pi, 0, 1, 0], [0, 1, 0, 2], [0, 0, 2, 0]])'
has err 'undecided'
