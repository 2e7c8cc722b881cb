# Rows, headers, notations and shards.
. "${top_srcdir:-.}/tests/cli/lib.sh"

printf 'N = 100\np = 1/2\nterm = p^N\n' >m.emc

run 0 table -f m.emc --for 'p in [1/3, 1/2]' --for 'N in 1..2' term 'twice = 2 * term' 'N == 1' --digits 2
is out '  p  N  term  twice  N == 1
1/3  1  0.33   0.67  true
1/3  2  0.11   0.22  false
1/2  1  0.50    1.0  true
1/2  2  0.25   0.50  false'

run 0 table --for 'n in 0..2' --for 'k in 1..n' --for '(a, b) in [[n, "x"]]' -k --format csv
is out "n,k,a,b,'-k
1,1,1,x,-1
2,1,2,x,-1
2,2,2,x,-2"

run 0 table --for 'n in [3]' 'x=1/n' --both --format json
is out '[
  {"n": "3", "x": "1/3", "x_decimal": "0.333333"}
]'
run 0 table --for 'n in [10]' 'x=[1/n]' 'r=sqrt(2, digits=30)' --double --format csv
is out 'n,x,x_hex,r,r_hex
10,[0.1],[0x1.999999999999ap-4],1.4142135623730951,0x1.6a09e667f3bcdp+0'
run 0 table --for 'n in [2]' 'sqrt(n, digits=10)' --double
has out '1.4142135623730951'

# Only an = that the language could not have written ends a header.
run 0 table --for 'n in [4]' 'sqrt(n, digits=2)' 'n>=4' '"a=b"' 'E[X], n=n' '"=SUM(A1)"=n' '5"=n' --format csv
is out "n,\"sqrt(n, digits=2)\",n>=4,\"\"\"a=b\"\"\",\"E[X], n\",'=SUM(A1),\"5\"\"\"
4,2.0,true,a=b,4,4,4"

# Workers and shards give the rows of one process, in order.
rows() {
    run 0 table --for 'a in 1..5' --for 'b in 1..9' 's=sum([k % (a + b) for k in 1..30000])' --format csv "$@"
}
rows --jobs 1
mv out whole
rows --jobs 3
cmp out whole
rows --jobs 2
cmp out whole
rows --shard 1/4
mv out joined
for shard in 2 3 4; do
    rows --shard $shard/4 --no-header
    cat out >>joined
done
cmp joined whole
run 0 table --for 'n in [1]' 'm=n' --shard 2/2 --format json
is out '[]'

# What no loop changes is computed once, whatever the jobs: its note comes once.
printf '0.3333333333333,0.6666666666666\n0.7182818284590,0.2817181715409\n' >near.csv
echo 'P = load("near.csv")' >loads.emc
run 0 table -f loads.emc --for 'n in 1..40' 'len(states(P)) + sum([k % n for k in 1..30000])' --jobs 2
[ "$(grep -c note: err)" = 1 ] || fail 'the model was not loaded just once'

# Nor is what depends on a short outer loop computed again by each worker.
printf 'name = ""\nP = load(name)\n' >loads.emc
cp near.csv again.csv
run 0 table -f loads.emc --for 'name in ["near.csv", "again.csv"]' --for 'n in 1..40' \
    'len(states(P)) + sum([k % n for k in 1..30000])' --jobs 2
[ "$(grep -c note: err)" = 2 ] && [ "$(wc -l <out)" = 81 ] || fail 'each model was not loaded just once'

# The first error in row order is the one reported, and no table is.
run 2 table --for 'n in 1..60' 'sum([k % n for k in 1..30000]) / ((n - 40) * (n - 55))' --jobs 3
has err '<column 1>:1:'
has err 'in the row where n = 40'
lacks err 'n = 55'
is out ''

refused() {
    message=$1
    shift
    run 2 table "$@"
    has err "$message"
    is out ''
}
refused 'a table needs a loop' 1
refused 'no rows' --for 'n in 2..1' n
refused '<--for>:1:' --for 'n = 1..3' n
refused '<--for>:1:' --for 'n in 3' n
refused '<column 2>:1:' --for 'n in 1..3' n 'x=m'
refused 'two columns have the header "n"' --for 'n in 1..3' n --format json
printf 'n = 1\n_ = 2 * n\ntwice = _\n_ = 3\n' >hidden.emc
refused 'is already defined' -f hidden.emc --for 'n in 1..3' twice
refused '--shard must be' --for 'n in 1..3' n --shard 0/2
refused '--shard must be' --for 'n in 1..3' n --shard 2
refused '--no-header does not apply' --for 'n in 1..3' n --no-header --format json
run 3 table --for 'a in 1..10^3' --for 'b in 1..10^3' a --max-items 10000
has err --max-items
run 3 table --jobs 8 --max-memory 64M --for 'n in 1..800' "text=\"$(printf '%0100000d' 0)\""
has err --max-memory
is out ''

run 0 table --for 'n in [1]' ' m = n' 'q="a\"=" == "b"' --format csv
is out 'n,m,q
1,1,false'
run 0 table --for 'n in [1]' 'x≤1=n' --format latex
has out 'x\ensuremath{\le}1'
