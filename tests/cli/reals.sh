# Irrational numbers are exact: what holds passes, its opposite fails, and what is open is an error.
. "${top_srcdir:-.}/tests/cli/lib.sh"

statements=$(grep -cE '^(claim|refute|theorem) ' "$top_srcdir/tests/cli/reals.emc")
run 0 check "$top_srcdir/tests/cli/reals.emc"
has out "$statements passed, 0 failed"

# Status 1 shows that each is proved false, and that none is merely an error.
sed -e 's/^claim /REFUTE /' -e 's/^refute /claim /' -e 's/^REFUTE /refute /' \
    -e 's/^theorem /counterexample /' "$top_srcdir/tests/cli/reals.emc" >opposite.emc
run 1 check opposite.emc
has out "0 passed, $statements failed"

# verdict STATUS STATEMENT
verdict() {
    echo "$2" >one.emc
    run "$1" check one.emc
}
verdict 0 'claim sin(1)^2 + cos(1)^2 == 1'
verdict 1 'refute sin(1)^2 + cos(1)^2 == 1'
verdict 1 'claim sin(1)^2 + cos(1)^2 == 1 + 10^-1000'

zero='(3^(1/70001) * 5^(1/70001) - 15^(1/70001))' # of too high a degree
for open in "$zero == 0" "$zero != 0" "$zero < 0" "$zero >= 0" "floor($zero) == 0" "$zero in [0]" \
    "not [1, $zero] == [1, 0]" "(1 if $zero > 0 else 2) > 0" "1 / $zero > 0" \
    "irreducible(chain([[1 - abs($zero), abs($zero)], [1, 0]]))"; do
    for keyword in claim refute; do
        verdict 3 "$keyword $open"
        has err 'undecided'
    done
done
verdict 3 "counterexample \"none\" {
  for k in 1..2
  claim $zero * k == 0
}"
verdict 0 "claim near($zero, 0, 10^-100)"

verdict 1 'claim sqrt(2, digits=3) == 1.41'
has out 'write ~'

# An expression with commas is one field.
run 0 eval --format csv '[[root([-1, -1, 0, 1], 0), 1]]'
is out '"root([-1, -1, 0, 1], 0)",1'
run 0 table --format csv --for 'k in 1..1' 'x=root([-k, -1, 0, 1], 0)'
has out '1,"root([-1, -1, 0, 1], 0)"'

# A start may be written with reals, and with digits; an infinite one is refused.
P='chain([[1/2, 1/2], [1/3, 2/3]])'
run 0 eval "marginal($P, [sqrt(1/4, digits=2), decimal(1/2, 1)], 1)" "marginal($P, [exp(-1), 1 - exp(-1)], 0)[0]"
is out '[5/12, 7/12]
exp(-1)'
run 2 eval "marginal($P, [inf, 0], 1)"
