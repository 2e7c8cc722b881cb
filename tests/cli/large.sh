# Large solves, and the refusal of a fraction that cannot fit.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 0 check "$top_srcdir/tests/cli/large.emc"
has out '7 passed, 0 failed'

# The fractions of this law take over 100 MB, and its digits are had without them.
law='stationary(chain(0..2999, x -> dist([(x + 1) % 3000, max(x - 2, 0)], [10^30 + x, 10^30 - x^2])))[7]'
run 3 eval --max-memory 200M "$law"
has err 'the solution of the linear system'
has err '--digits'
run 0 eval --max-memory 200M --digits 5 "$law"

# Where the factors fill in as well, the refusal comes before they have.
law='stationary(chain(0..19999, x -> dist([(x + 1) % 20000, (7 * x^2) % 20000, (31 * x) % 20000], [10^9 + x, 1, 2])))'
run 3 eval --max-memory 200M "$law"
has err 'error: the linear system would exceed'
