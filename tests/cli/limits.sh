# Each limit gives status 3 and names its option; no trouble ends in a signal or a pass.
. "${top_srcdir:-.}/tests/cli/lib.sh"

limited() {
    option=$1
    shift
    run 3 eval "$option" "$@"
    has err "raise the limit with $option"
}
limited --max-bits 1000 '3^1000'
limited --max-digits 5 'sqrt(2, digits=6)'
limited --max-items 100 'len([k for k in 1..101])'
limited --max-states 2 'chain(identity(3))'
limited --max-nesting 3 '[[[[[1]]]]]'
limited --max-bits 1000 'law(average(chain([[1/3, 2/3], [1/2, 1/2]]), [0, 1], 1000))'
has err 'the law would exceed'
limited --max-items 100 'best_path(chain(0..19, x -> point((x + 1) % 20)), 0..19, 0..9)'
has err 'the table of moves'
limited --max-items 50 'variance(average(gibbs(normal(1..5, identity(5)), scan="random"), 1..5, 2, start=2..6))'
has err 'the step on quadratic functions'
printf '@type: DTMC\n@nr_states\n3\n@reward_models\na b c d e f\n@model\n' >rewards.drn
limited --max-items 15 'load("rewards.drn")'
has err 'the rewards would exceed'
run 0 eval --max-bits 2000 --max-states 3 --max-nesting 9 '3^1000' 'chain(identity(3))' '[[[[[1]]]]]'

slow='len([1 for a in 1..10^5 for b in 1..10^5 if a * b % 7 == 8])'
hungry='len([3^100000 + k for k in 1..10^6])'
limited --timeout 0.1 "$slow"
has err '<expression>:1:1: error: this takes longer than the time limit of 0.1 s'
limited --max-memory 200M "$hungry"

# Running out counts once and ends its own file only.
printf 'claim true\nclaim "slow": %s == 0\nclaim true\n' "$slow" >slow.emc
printf 'claim %s == 0\nclaim true\n' "$hungry" >hungry.emc
echo 'claim true' >good.emc
run 3 check --timeout 0.3 slow.emc good.emc
has out 'ERROR slow.emc:2: claim "slow"'
has out '2 passed, 1 failed'
run 3 check --max-memory 200M hungry.emc good.emc --format json
has out '"passed": 1, "failed": 1'
has err --max-memory
run 3 table --timeout 0.1 --for 'n in 1..3' "0 if n < 2 else $slow"
has err 'in the row where n = 2'
is out ''

run 3 table --timeout 0.5 --jobs 2 --for 'n in 1..30' "sum([k % n for k in 1..50000]) if n < 30 else $slow"
has err 'in the row where n = 30'

# The clock stands still while the reader is slow.
{ "$EXACTMC" eval --timeout 0.7 '1..100000' || echo "status $?"; } 2>err | { sleep 1; cat; } >out
lacks out status

# A sanitizer cannot start under a limit on address space.
if (ulimit -v 1000000 && "$EXACTMC" eval 1 || exit) >/dev/null 2>&1; then
    (ulimit -v 1000000 && run 3 eval "$hungry" && has err 'limit of 488 MiB')
    (ulimit -v 500000 && run 3 eval --max-memory 9G "$hungry" && has err 'no more memory')
    # A job does without the threads that cannot start.
    (ulimit -v 1000000 && ulimit -s 2000000 || exit 0
        run 0 eval --jobs 4 'len(charpoly(random_weights(40, 40)))' && has out 41)
fi

# With few descriptors, fewer workers run at once.
(ulimit -n 20 && run 0 check --jobs 50 $(yes good.emc | head -n 30) && has out '30 passed')
(exec 3>&- 4>&- && ulimit -n 4 && ASAN_OPTIONS=detect_leaks=0 exec "$EXACTMC" check good.emc) \
    >out 2>err && fail 'a file passed with no worker'
has err 'cannot start a worker'

(ulimit -S -t 1 && run 3 eval "$slow" && has err 'the limit on CPU time was reached')

# A crash is a message and a status. The first value shows that the command is under way.
: >out
"$EXACTMC" eval --timeout 20 1 "$slow" >out 2>err &
until [ -s out ]; do sleep 0.02; done
kill -s ABRT $!
wait $! && fail 'a crash passed' || [ $? = 3 ] || fail 'wrong status'
has err crashed

worker_of() {
    until worker=$(cat "/proc/$1/task/$1/children") && [ -n "$worker" ]; do sleep 0.02; done
    worker=${worker% }
}
if [ -e /proc/$$/task/$$/children ]; then
    for signal in KILL ABRT; do
        : >out
        "$EXACTMC" check --timeout 20 --jobs 1 slow.emc good.emc >out 2>err &
        worker_of $!
        until grep -q PASS out; do sleep 0.02; done
        kill -s $signal "$worker"
        wait $! && fail 'a killed worker passed' || [ $? = 3 ] || fail 'wrong status'
        has err 'slow.emc: error: the worker'
        has out 'PASS  good.emc'
    done

    # It is reported at once, and does not wait for the workers before it.
    kill_second_worker() {
        until set -- "$1" $(cat "/proc/$1/task/$1/children") && [ $# -ge 3 ]; do sleep 0.02; done
        kill -s KILL "$3"
        for _ in $(seq 100); do
            grep -q 'the worker was killed' err && return
            sleep 0.05
        done
        fail 'a killed worker was not reported in time'
    }
    "$EXACTMC" check --timeout 20 --jobs 2 slow.emc slow.emc >out 2>err &
    kill_second_worker $!
    kill $!
    wait $! || true
    "$EXACTMC" table --timeout 20 --jobs 2 --for 'i in 1..9' \
        "len([k for k in 1..10^6 if k > i]) if i == 1 else $slow" >out 2>err &
    kill_second_worker $!
    wait $! && fail 'a killed worker passed' || [ $? = 3 ] || fail 'wrong status'

    # A worker does not outlive its parent.
    "$EXACTMC" check --timeout 20 slow.emc >out 2>err &
    worker_of $!
    kill -s KILL $!
    wait $! || true
    for _ in $(seq 100); do
        grep -qs '^State:.[RSD]' "/proc/$worker/status" || exit 0
        sleep 0.05
    done
    fail 'the worker went on'
fi
