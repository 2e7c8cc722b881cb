# The command line.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 2
has err 'usage: exactmc COMMAND'
is out ''
run 2 chekc
has err 'did you mean check?'
run 2 model.emc
has err 'exactmc check model.emc'
run 2 zzzzzz
has err 'is not a command'
run 0 --version
has out 'exactmc 0.'
run 0 eval --version
has out 'exactmc 0.'

run 0 --digits 2 eval 1/3
is out 0.33
run 0 eval 1/3 --digits=2 -j1 -j 2 --format JSON
is out '"0.33"'

# An expression may start with a minus sign, even one that looks like -f or -D.
printf 'D = 2\nj = 5\nx = 1\n' >m.emc
run 0 eval -f m.emc -1/2 '-floor(5/2)' '-D==-2' '-D+j<=3' -j+1 --1 -Dx=7 -x
is out '-1/2
-2
true
true
-4
1
-7'
run 0 eval -f m.emc -- -D
is out -2

refused() {
    message=$1
    shift
    run 2 "$@"
    has err "$message"
    is out ''
}
refused 'eval needs more arguments' eval
has err 'usage: exactmc eval'
refused 'one argument too many: "b"' help a b
refused 'did you mean --digits?' eval --digts 3 1
refused 'check has no option -z' check -z
refused '--digits needs its D' eval 1 --digits
refused '--quiet takes no value' check --quiet=1
refused 'must be text, json, tap or junit, not "csv"' check --format csv
refused '--digits must be an integer from 1 up' eval --digits 0 1
refused '--digits must be an integer from 1 up' eval --digits 2.5 1
refused '--jobs must be an integer from 1 up' eval --jobs many 1
refused '--timeout must be a number from 0 up' eval --timeout -1 1
refused '--max-memory must be a size' eval --max-memory 500 1
refused '--max-memory must be a size' eval --max-memory 2Q 1
refused '--max-states must be at most' eval --max-states 1e12 1
refused '--max-items must be an integer' eval --max-items 0 1
run 3 eval --digits 1e30 1
has err '--digits must be less than 2^62'
run 3 eval --digits 1e8 1
has err --max-digits
run 0 eval --max-memory 1.5GiB --timeout 0 1
