# Values in each format, and the definitions that they may use.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >m.emc <<'END'
p = 1/4
P = chain([[1 - p, p], [1/2, 1/2]], states=["a&b", "=c"])
d = dist([1/3, [0, 1]], [1, 2])
claim 1 / 0 == 1
END

run 0 eval -f m.emc 'stationary(P)' P d inf true '"a\"b"' '[]'
is out '[2/3, 1/3]
chain([[3/4, 1/4], [1/2, 1/2]], states=["a&b", "=c"])
dist([1/3, [0, 1]], [1/3, 2/3])
inf
true
"a\"b"
[]'
run 0 eval -f m.emc "P == $(sed -n 2p out)"
is out true

run 0 eval -f m.emc --format json 'chain([[1]])' d '[inf, true, "a\"b", decimal(1/8, 4)]'
is out '{"matrix": [["1"]], "states": ["0"]}
{"values": ["1/3", ["0", "1"]], "probs": ["1/3", "2/3"]}
["inf", true, "a\"b", "0.1250"]'

run 0 eval -f m.emc --format csv 'stationary(P)' '[[-1, "-1"], [[2, 3]]]' P d
is out "2/3
1/3
-1,'-1
\"[2, 3]\"
\"\",a&b,'=c
a&b,3/4,1/4
'=c,1/2,1/2
value,prob
1/3,1/3
\"[0, 1]\",2/3"

run 0 eval -f m.emc --format markdown 'states(P)' 'matrix(P)' p
is out '| index | value |
| ----: | ----- |
|     0 | a\&b  |
|     1 | =c    |

| index |   0 |   1 |
| ----: | --: | --: |
|     0 | 3/4 | 1/4 |
|     1 | 1/2 | 1/2 |

1/4'

run 0 eval -f m.emc --format latex -p '[[1, p], [true, "_"]]' '[point(1)]' P
has out '$-\frac{1}{4}$'
has out '{*{2}{c}} 1 & \frac{1}{4} \\[2pt] \mbox{true} & \mbox{\_} \end{array}'
has out '\mbox{dist}(\left(1\right), \left(1\right))'
has out 'a\&b & $\frac{3}{4}$ & $\frac{1}{4}$ \\'

# Ties go to even, outcomes are not rounded, and a rounded number is never made to look better.
run 0 eval -f m.emc --digits 2 1/8 3/8 d 'sqrt(2, digits=1)' 'sqrt(2, digits=9)' 'decimal(1/8, 3)'
is out '0.12
0.38
dist([1/3, [0, 1]], [0.33, 0.67])
1
1.4
0.12'
run 0 eval --digits 2 'sqrt(1.5626, digits=3)' # 1.25004, which is never rounded twice
is out 1.3

run 0 eval -f m.emc -D p=1/2 'stationary(P)'
is out '[1/2, 1/2]'
run 2 eval -f m.emc -D q=1/2 p
has err 'replaces nothing'
run 2 eval -f m.emc -D p=1+ p
run 2 eval -f absent.emc 1
has err absent.emc
run 0 eval -f - p <m.emc
is out 1/4

run 2 eval 1 '"雨" == stationry(1)' 3
is out 1
has err '<expression 2>:1:8: error: '
has err '            ^~~~~~~~~'
has err stationary

printf '0.5,0.5\r\n0.2,x8\r\n' >slip.csv
run 2 eval 'load("slip.csv")'
[ "$(sed -n 2,3p err)" = '    0.2,x8
        ^' ] || fail 'no caret in the data file'

# Long output, converted in batches on any number of threads, reads back as itself.
big='[(3^20000 + k) / 7^9000 for k in 1..150]'
run 0 eval "$big" --jobs 2
{ printf 'claim %s == ' "$big"; cat out; } >back.emc
mv out two
run 0 eval "$big" --jobs 1
cmp out two
run 0 check back.emc

# States and outcomes are never rounded, in any format; numbers made from them are.
echo 'S = [1/3, 123456]
P = chain(S, x -> point(x))' >states.emc
for format in text json csv markdown; do
    for states in 'states(P)' 'classes(P)' 'support(uniform(S))' '[states(P)]'; do
        run 0 eval -f states.emc --digits 2 --format $format "$states"
        has out 1/3
        has out 123456
    done
done
run 0 eval -f states.emc --digits 2 '[states(P), S]' '2 * states(P)' 'simulate(P, 1, start=1/3, seed=1)[0] / 2'
is out '[[1/3, 123456], [0.33, 1.2e5]]
[0.67, 2.5e5]
0.17'

# A real is one field of CSV, whatever it prints as.
run 0 eval --format csv '[[root([-1, -1, 0, 1], 0), -sqrt(2), sqrt(2), inf]]'
is out "\"root([-1, -1, 0, 1], 0)\",'-sqrt(2),sqrt(2),inf"
run 0 eval --format csv --digits 3 '[[root([-1, -1, 0, 1], 0), -sqrt(2)]]'
is out '1.32,-1.41'

# A state stays whole, however it is picked.
printf 'P = chain([[101, 7], [102, 7]], x -> point(x))\nfirst = states(P)[0]\n' >states.emc
run 0 eval -f states.emc --digits 2 first 'states(P)[1][0]' 'states(P)[[1]]' 'states(P)[1][0] + 1' '[101][0]'
is out '[101, 7]
102
[[102, 7]]
1.0e2
1.0e2'

# A JSON object holds the notes.
printf '0.333333 0.666667\n0.5 0.5\n' >thirds.txt
run 0 eval --format json 'load("thirds.txt")' 'stationary(load("thirds.txt"))'
has out '"states": ["0", "1"], "notes": ["thirds.txt: '
has out '["3/7", "4/7"]'
