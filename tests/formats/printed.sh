# What the command prints as a chain, it reads back; and the options that settle a file's form.
. "${top_srcdir:-.}/tests/cli/lib.sh"

while read -r states; do
    printf 'P = chain([[1/2, 1/2, 0], [1/7, 2/7, 4/7], [0, 0, 1]], states=%s)\n' "$states" >m.emc
    run 0 eval -f m.emc P
    mv out wanted
    for format in text json csv markdown latex; do
        run 0 eval -f m.emc --format $format P
        mv out printed
        run 0 eval 'load("printed")'
        cmp -s out wanted || fail "$format does not give back $states"
    done
done <<'END'
[0, 1, 2]
[-1/2, 7, 1/3]
["i", "j", "x"]
["from", "to", "p"]
["#1", "%", "// c"]
["Few", "Some", "All"]
["None", "NA", "inf"]
["--", "-+", "=x"]
["No rain", "a, b; c", "(0,1]"]
["a|b_c&%$", "{x}~^\\ <*`", "say \"é\""]
["α", "Γ ω", "[x"]
["晴", "雨 天", "<dbl>"]
["<dbl>", "<int>", "..."]
[true, false, 2]
[[0, 0], [0, 1], [1, 1]]
[[0, "a b"], [-1/2, true], []]
[[[0, 1], [1, 0]], [[0, 0], [1, 0]], [0, [1, "x_1"]]]
END

printf '0,5\n0,25\n' >commas
run 2 eval 'load_data("commas")'
run 0 eval 'load_data("commas", format="csv")'
is out '[[0, 5], [0, 25]]'
run 0 eval 'load_data("commas", format="tsv")'
is out '[1/2, 1/4]'

printf '2020\n3\n4\nCounted in May\n' >years
run 0 eval 'load_data("years", header=true)'
is out '[3, 4]'
has err 'Counted in May'
run 2 compare '[2020, 3, 4]' years
has err 'follows the numbers'

printf '4,5\n30,10\n7,7\n' >counts
run 2 analyze counts --normalize
has err '--header true'
run 0 analyze counts --normalize --header true --read-as csv
has out '2 states'
run 2 analyze counts --read-as excel

# The one name that is a word may be the last of many.
run 0 eval --format csv 'chain([[1/80 for j in 1..80] for i in 1..80])'
sed '1s/^""/from/; 1s/79$/79+/; $s/^79/79+/' out >queue.csv
run 0 eval 'states(load("queue.csv"))[[0, 79]]'
is out '["0", "79+"]'

# What may be a damaged first row is never dropped in silence.
for text in 'about 5\n1\n2' 'x\nn.d.\n1\n2' 'foo,5x\nbar,1\nbaz,2'; do
    printf '%b\n' "$text" >damaged
    run 0 eval 'load_data("damaged")'
    is out '[1, 2]'
    has err 'and not as a row'
done
printf 'Our results\n\nx1\n1\n2\n' >clean
run 0 eval 'load_data("clean")'
is err ''
