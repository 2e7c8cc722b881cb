# Fuzzes the parser, the evaluator, the protocol and each reader, in a build of its own under ./fuzz. It needs
# clang with libFuzzer. $FUZZ_TARGETS chooses among the targets of tests/support/fuzz.c (default:
# all), and $FUZZ_SECONDS is the time for each (default: 300).
#
# A fault is saved in fuzz/findings, and `FUZZ_TARGET=NAME fuzz/fuzzer FILE` repeats it. Once it is
# mended, keep the input in tests/fuzz/inputs/NAME, where `make check` replays it.
set -eu

configured() {
    sed -n "s/^$1 = //p" Makefile
}
includes=$(configured CPPFLAGS)
libs="$(configured LDFLAGS) $(configured LIBS)"
mkdir -p fuzz/findings
cd fuzz
here=$PWD
make -s -j "$(getconf _NPROCESSORS_ONLN)" -f "$top_srcdir/tests/fuzz/targets.mk" \
    top_srcdir="$top_srcdir" CPPFLAGS="$includes" LIBS="$libs"
python3 -B "$top_srcdir/tests/fuzz/seeds.py" "$top_srcdir"

# A program may rightly run for hours, so one that is slow is set aside and the fuzzing goes on.
# For any other target, slowness is a fault.
fuzz() {
    end=$(($(date +%s) + ${FUZZ_SECONDS:-300}))
    while left=$((end - $(date +%s))) && [ $left -gt 0 ]; do
        status=0
        FUZZ_TARGET=$1 "$here/fuzzer" -max_total_time=$left -timeout=10 -max_len=1024 \
            -print_final_stats=1 -artifact_prefix="$here/findings/$1-" "$here/corpus/$1" ||
            status=$?
        case $1:$status in
        *:0 | evaluator:70 | protocol:70) ;;
        *) return 1 ;;
        esac
    done
}

failed=0
for target in ${FUZZ_TARGETS:-$(./fuzzer)}; do
    result='no fault'
    # The evaluator may read the files of its working folder.
    (cd "$top_srcdir/tests/formats/files" && fuzz "$target") </dev/null >"$target.log" 2>&1 ||
        { result="FAILED: see $here/$target.log" failed=1; }
    runs=$(awk '/^stat::number_of_executed_units/ { n += $2 } END { print n + 0 }' "$target.log")
    printf '%-10s %10d runs, %s\n' "$target" "$runs" "$result"
done
exit $failed
