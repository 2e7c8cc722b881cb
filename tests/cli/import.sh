#!/bin/sh
# import, and -f more than once.
. "${top_srcdir:-.}/tests/cli/lib.sh"

mkdir lib
printf 'p = 1/3\nP = chain([[1 - p, p], [1, 0]])\nclaim false\n' >lib/base.emc
printf 'import "base.emc"\nlaw = stationary(P)\n' >lib/left.emc
printf 'import "../lib/base.emc"\nhalf = abs(-p) / 2\n' >lib/right.emc
printf 'import "lib/left.emc"\nimport "lib/right.emc"\nclaim law[1] + half == 5/12\n' >both.emc
run 0 check both.emc
has out '1 passed, 0 failed'
run 1 check -D p=1/2 both.emc
run 0 table -f both.emc --for 'p in [1, 1/2]' 'x=law[1] + half' --format csv --no-header
is out '1,1
1/2,7/12'

# Each file is loaded once, in whatever order they come.
run 0 eval -f lib/left.emc -f lib/base.emc -f lib/right.emc -f lib/left.emc 'law[1] + half'
is out 5/12
echo 'twice = 2 * p' >later.emc
run 0 eval -f lib/base.emc -f later.emc twice
is out 2/3
run 0 eval 'len(collect("lib", "chain"))'
is out 1

# An imported file means the same whoever imports it.
printf 'abs(x) = 7\nimport "lib/right.emc"\nclaim half == 1/6 and abs(1) == 7\n' >hides.emc
run 0 check hides.emc
printf 'p = 1\nimport "later.emc"\nclaim twice == 2\n' >lends.emc
run 2 check lends.emc
cat out err >all
has all 'later.emc:1:13: error: unknown name `p`'
has all 'sees only its own names'

refused() {
    printf '%b\n' "$1" >bad.emc
    run 2 eval -f bad.emc 1
    has err "$2"
}
refused 'import "none.emc"' 'bad.emc:1:1: error: cannot read none.emc'
refused 'import "lib"' 'cannot read lib'
refused 'import base' "a file's name in quotes"
refused 'import "lib/base.emc"\np = 1' '`p` is already defined, on line 1 of lib/base.emc'
echo 'import "bad.emc"' >circle.emc
refused 'import "circle.emc"' 'circle.emc:1:1: error: bad.emc imports itself'
for i in $(seq 120); do echo "import \"$((i + 1)).emc\"" >"$i.emc"; done
refused 'import "1.emc"' 'imports nest more than 100 deep'

printf 'import = 2\nclaim import + 1 == 3\n' >word.emc
run 0 check word.emc
