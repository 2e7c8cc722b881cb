# Help, and the pages and the completion that must agree with it.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 0 --help
has out 'Exit status'
commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' out)
[ "$(echo "$commands" | wc -l)" = 9 ] || fail 'a command is missing'
has out ' asymptotic_variance'

sed 's/\\-/-/g' "$top_srcdir/doc/exactmc.1" >manual
for command in $commands; do
    run 0 "$command" --help
    mv out asked
    run 0 help "$command"
    cmp out asked
    has out "usage: exactmc $command "
    has manual "exactmc $command"
    for option in $(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' asked); do
        grep -q -- "$option\([^a-z-]\|$\)" manual || fail "the manual page lacks $option"
    done
done
for command in check eval table help; do
    run 0 help $command
    sh -c "$(tail -n 1 out)" >example || fail "the example of $command fails"
done

run 0 help autocov
has out 'autocov(P, f, k)'
has out 'Example: '
run 0 help autocov --format json
has out '{"name": "autocov", "parameters": "P, f, k"'
run 2 help autocv
has err 'did you mean autocov?'
run 2 help zzzzzz
has err 'no command or function has the name "zzzzzz"'
run 2 help eval --format json
has err 'in text only'

run 0 help --format markdown
cmp -s out "$top_srcdir/doc/functions.md" ||
    fail 'out of date: run exactmc help --format markdown >doc/functions.md'

python3 "$top_srcdir/tests/doc/manual_page.py" "$EXACTMC" >out
cmp -s out "$top_srcdir/doc/exactmc.1" ||
    fail 'out of date: run python3 tests/doc/manual_page.py build/exactmc >doc/exactmc.1'

command -v bash >/dev/null || exit 0
completes() {
    wanted=$1
    shift
    bash -c '. "$top_srcdir/doc/exactmc.bash"; COMP_WORDS=(exactmc "$@"); COMP_CWORD=$#
             _exactmc exactmc "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"' - "$@" >out
    is out "$wanted"
}
touch model.emc model.csv
completes check ch
completes '--log-x --log-y' table --log
completes 'json junit' check --format j
completes model.emc eval -f mod
completes model.emc check mod
completes model.csv analyze model.c
completes asymptotic_variance help asym
