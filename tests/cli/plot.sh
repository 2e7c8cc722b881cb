# Plots, and the one in the README.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 0 table --for 'N in 1..3' --for 'p in [1/4, 1/2]' 'a<b=p*N' 'c=p' --plot p.svg --title 'R&D'
has out '3  1/2  3/2  1/2'
for words in 'a&lt;b, p = 1/4' 'c, p = 1/2' N value 'R&amp;D'; do
    has p.svg ">$words</text>"
done
[ "$(grep -c '<circle' p.svg)" = 12 ] || fail 'wrong number of points'
run 0 table --for 'N in 1..3' --for 'p in [1/4, 1/2]' 'y=p*N' --plot p.svg --x p --x-label chance
has p.svg '>N = 3</text>'
has p.svg '>chance</text>'

# looks: the colour and the dashes of each line of the legend, numbered as they first come.
looks() {
    sed -n 's/.*stroke="\(#[0-9a-f]*\)".*dasharray="\([^"]*\)" d="M[0-9 ]*h.*/\1,\2/p' p.svg |
        awk -F, '!($1 in c) { c[$1] = colours++ } !($2 in d) { d[$2] = dashes++ } { print c[$1] ":" d[$2] }' | xargs
}
run 0 table --for 'N in 1..4' --for 'p in [0.1, 0.2, 0.3]' 'a=p*N' 'b=p' --plot p.svg
[ "$(looks)" = '0:0 0:1 1:0 1:1 2:0 2:1' ] || fail "colour does not follow p: $(looks)"
has p.svg '>b, p = 0.3</text>'
run 0 table --for 'c in [1]' --for 'a in 1..3' --for 'b in 1..2' --for 'N in 1..4' 'y=a*b*N' --plot p.svg
[ "$(looks)" = '0:0 0:1 1:0 1:1 2:0 2:1' ] || fail "colour does not follow a: $(looks)"
run 0 table --for 'a in 1..9' --for 'N in 1..10' 'y=a*N' --plot p.svg
[ "$(looks)" = '0:0 1:0 2:0 3:0 4:0 5:0 6:0 7:0 8:0' ] || fail "one factor is not colour alone: $(looks)"
run 0 table --for 'a in 1..8' --for 'b in 1..8' --for 'N in 1..10' 'y=a*b*N' --plot p.svg
[ "$(looks | tr ' ' '\n' | sort -u | wc -l)" = 64 ] || fail 'two lines look alike'

run 0 table --for 'P in random_chains(3, 9)' --for 'n in 1..4' 'y=n' --plot p.svg
[ "$(grep -c '>P = chain' p.svg)" = 3 ] || fail 'the lines of different chains were merged'

# On log axes a power is a straight line, however small the numbers and in whatever order they come.
run 0 table --for 'n in [100, 1, 0, 10]' 'y=n^500 / 10^2000' --plot p.svg --log-x --log-y
has err 'leaves out 1 point'
has p.svg '>1e-2000</text>'
sed -n 's/^<circle cx="\([^"]*\)" cy="\([^"]*\)".*/\1 \2/p' p.svg |
    awk '{ x[NR] = $1; y[NR] = $2 }
         END { exit !(NR == 3 && x[1] < x[2] && y[1] > y[2] &&
                      (x[1] + x[3] - 2 * x[2])^2 < 0.1 && (y[1] + y[3] - 2 * y[2])^2 < 0.1) }' ||
    fail 'the points are not on a rising line'

run 0 table --for 'n in 1..5' 'y=inf if n == 3 else n' --plot p.svg
grep -q 'd="M[0-9. ]*L[0-9. ]*M[0-9. ]*L[0-9. ]*"' p.svg || fail 'an infinite value left no gap'

for jobs in 1 3; do
    run 0 table --for 'n in 1..60' 'y=sum([k % n for k in 1..20000])' --plot $jobs.svg --jobs $jobs
done
cmp 1.svg 3.svg

refused() {
    message=$1
    shift
    run 2 table --for 'n in 1..3' "$@"
    has err "$message"
    [ ! -e q.svg ] || fail 'a plot was written'
}
refused 'only numbers can be plotted' '[n]' --plot q.svg
refused 'no point' -n --log-y --plot q.svg
refused '--x must be' 1 --x m --plot q.svg
refused '--log-y needs --plot' 1 --log-y
refused 'must not end in .png' 1 --plot q.png
refused 'the same file' 1 --plot q.svg -o q.svg

run 0 table -f "$top_srcdir/doc/conditioning.emc" --for 'N in 1..12' 'raw=variance(raw)' \
    'termwise=variance(termwise(raw, seen))' 'pathwise=variance(pathwise(raw, seen))' \
    --digits 3 --log-y --y-label variance --plot conditioning.svg
cmp conditioning.svg "$top_srcdir/doc/conditioning.svg"
