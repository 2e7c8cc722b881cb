# The manual's Python and R examples pass, and each buggy twin of doc/regression.md is caught.
# Both packages must be installed.
. "${top_srcdir:-.}/tests/cli/lib.sh"
python=${PEER_PYTHON:-/usr/bin/python3}

extract() {
    awk '/^```/ { name = match($0, /file=/) ? substr($0, RSTART + 5) : ""; next }
        name { print > name }' "$top_srcdir/${1:-doc/regression.md}"
}

# spoil FILE SCRIPT: starts from the examples as printed, and makes one slip. The runs are seeded,
# as a right sampler passes whatever its seed, but a wrong one now and then escapes a weak check.
spoil() {
    extract
    sed 's/default_rng()/default_rng(1)/' mymcmc.py >seeded && mv seeded mymcmc.py
    echo 'set.seed(1)' >>mymcmc.R
    sed "$2" "$1" >spoilt
    ! cmp -s spoilt "$1" || fail "$2 changes nothing in $1"
    mv spoilt "$1"
}

# expect STATUS COMMAND...
expect() {
    wanted=$1
    shift
    last_command=$*
    status=0
    "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "status $status, not $wanted"
}

pytest() {
    "$python" -B -m pytest -q -p no:cacheprovider test_mymcmc.py
}

testthat() {
    Rscript -e 'testthat::test_file("test-mymcmc.R", stop_on_failure = TRUE, reporter = "check")'
}

extract doc/clients.md
for example in tour.py formula.py; do
    expect 0 "$python" $example
    is out "$(cat $example.out)"
done
expect 0 Rscript tour.R
is out "$(cat tour.R.out)"

extract
expect 0 pytest
has out '7 passed'
expect 0 testthat
has out 'FAIL 0 | WARN 0 | SKIP 0 | PASS 5'

spoil mymcmc.py 's|(1 - lag / n) \* ||'
expect 1 pytest
has out '3 failed, 4 passed'
has out 'FAIL: the number differs'

spoil mymcmc.py 's| \* (1 - forth) / forth||'
expect 1 pytest
has out '3 failed, 4 passed'
has out 'the draws do not follow the chain'

spoil mymcmc.R 's| \* (1 - forth) / forth||'
expect 1 testthat
has out 'FAIL 3 |'
has out 'the draws do not follow the chain'

spoil mymcmc.R 's|2 \* sum|sum|'
expect 1 testthat
has out 'FAIL 1 |'
has out 'FAIL: the number differs'
