# Tables that are fit to print: notations, typed values, pivots and raw headers.
. "${top_srcdir:-.}/tests/cli/lib.sh"

# column TEXT ARG...: the last column of the table, with blanks between its cells.
column() {
    cells=$1
    shift
    run 0 table --format csv --no-header "$@"
    [ "$(sed 's/.*,//' out | xargs)" = "$cells" ] || fail "the column is not: $cells"
}

# Integers are rounded only among other numbers.
column '1 1000 1000000' --for 'n in 0..2' '1000^n' --digits 2
column 'inf 1234' --for 'n in 0..1' 'inf if n == 0 else 1234' --digits 2
column '200 400' --for 'n in 1..2' '100 * n * sqrt(2)^2' --digits 2
column '0.50 1.0' --for 'n in 1..2' 'n / 2' --digits 2
column '1.0 1.4' --for 'n in 1..2' 'sqrt(n)' --digits 2
column '1234' --for 'n in [1234]' 'x=n' --both --digits 2

# A column that rounds itself is left alone.
column '0.33 33 67' --for 'n in [1, 100, 200]' 'significant(n / 3, 2)' --digits 5
column '0.333333 0.500000' --for 'n in [3, 2]' 'significant(1 / n, 6)' --digits 2
column '0.50 0.33 123.46' --for 'x in [1/2, 1/3, 123.456]' 'decimal(x, 2)' --digits 3
column '1.2e3 2.5e3' --for 'n in 1..2' 'significant(1234 * n, 2)'
run 0 eval 'significant([0, -2.5, 3.5, 9.96, inf], 1)' 'significant(pi, 3) == 3.14'
is out '[0, -2, 4, 1e1, inf]
true'
run 2 eval 'significant(1, 0)'
run 2 eval 'significant("a", 2)'

# One notation.
column '1.2e-9 -1.2e-3 0 1.2e0 1.2e1 1.2e4' --for 'k in [1e-9, -1e-3, 0, 1, 10, 1e4]' '1.23 * k' --digits 2
column '0.0012 12' --for 'k in [1e-3, 10]' '1.23 * k' --digits 2
column '0.500000000 0.000000001 -0.000000020 0.000000000' --for 'x in [1/2, 1e-9, -2e-8, 0]' 'decimal(x, 9)'
run 0 table --for 'x in [1e-9, 1500]' 'y=x' --double --format json
has out '"y": "1.5e3"'
run 0 table --for 'k in [1e-9, 1/2]' 'y=k' --digits 2 --format latex
has out '$1 \times 10^{-9}$ & $1.0 \times 10^{-9}$ \\'
has out '$\frac{1}{2}$ & $5.0 \times 10^{-1}$ \\'
# The last row decides for all, whichever process made it.
for jobs in 1 3; do
    run 0 table --for 'n in 1..60' 'y=sum([k % n for k in 1..20000]) + (n == 60) / 2' --digits 3 --jobs $jobs
    mv out $jobs.txt
done
cmp 1.txt 3.txt
has 3.txt ' 2  1.00e4'

# Loop values as they were typed, wherever that was.
printf 'rates = [0.10, 2/8]\n' >m.emc
typed() {
    run 0 table -f m.emc --for "$1" 0 --digits 1 --format csv --no-header
    [ "$(sed 's/,0$//' out | xargs)" = "$2" ] || fail "the loop is not: $2"
}
typed 'p in [0.250, -1e-3, .5, 1/3, 2 / 6, 1234]' '0.250 -1e-3 .5 1/3 1/3 1234'
typed 'p in rates' '0.10 2/8'
typed '(p, q) in zip(rates, [0.5, 1/10])' '0.10,0.5 2/8,0.10'
typed 'p in [x for x in rates if x > 0.2]' '2/8'
typed 'p in [0.5 * k for k in 1..2]' '1/2 1'
typed 'p in [0.5 + 0.25, 2^-1]' '3/4 1/2'

# Pivots.
run 0 table --for 'p in [0.5, 0.25]' --for 'n in 1..2' 'p^n' --pivot p
is out 'n  p=0.5  p=0.25
1    1/2     1/4
2    1/4    1/16'
run 0 table --for 'n in 1..2' --for 'k in 1..n' 'sum=n + k' 'twice=2 * k' --pivot k --format json
is out '[
  {"n": "1", "sum, k=1": "2", "sum, k=2": null, "twice, k=1": "2", "twice, k=2": null},
  {"n": "2", "sum, k=1": "3", "sum, k=2": "4", "twice, k=1": "2", "twice, k=2": "4"}
]'
run 0 table --for 's in ["a,b", "c"]' 'x=len([s])' 'y=s == "c"' --pivot s --format csv
is out '"","s=a,b",s=c
x,1,1
y,false,true'
run 0 table --for 'a in [1]' --for 'b in [2]' --for 'n in 1..2' 'x_1=n' '$y$=a' --pivot n --format latex
has out ' & \multicolumn{2}{c}{x\_1} & \multicolumn{2}{c}{\$y\$} \\'
has out '\cmidrule(lr){3-4}\cmidrule(lr){5-6}'
has out 'a & b & n~=~$1$ & n~=~$2$ & n~=~$1$ & n~=~$2$ \\'
run 2 table --for 'n in 1..2' n --pivot m
has err '--pivot must be the name of a loop'
run 2 table --for 'n in 1..2' n --pivot n --shard 1/2
run 2 table --for 's in [1, "1"]' 'x=s in [1]' --pivot s
has err 'print alike'

# Only a header that was given is raw, and only where there is markup.
raw() {
    run 0 table --for 'n_1 in [2]' '$\bar{x}_n$=1/n_1' 'n_1^2' --both "$@"
}
raw --raw-headers --format latex
has out 'n\_1 & $\bar{x}_n$ & $\bar{x}_n$\_decimal & n\_1\textasciicircum{}2 &'
raw --format latex
has out '& \$\textbackslash{}bar\{x\}\_n\$ &'
raw --raw-headers --format json
has out '"$\\bar{x}_n$": "1/2"'

# Notes.
printf '0.333333 0.666667\n0.5 0.5\n' >thirds.txt
run 0 table --for 'n in 1..2' 'x=stationary(load("thirds.txt"))[0]' --format json
has out '{"n": "1", "x": "3/7"},'
has out '{"n": "2", "x": "3/7", "notes": ["thirds.txt: '
run 0 table --for 'n in [1]' 'notes=stationary(load("thirds.txt"))[0]' --format json
has out '{"n": "1", "notes": "3/7"}'
