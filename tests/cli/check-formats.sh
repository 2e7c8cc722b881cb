# JSON, TAP and JUnit.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >'a&b.emc' <<'END'
source "S"
claim "x # SKIP <\"y\">": true
claim [1, 2] == [1, 1/2]
claim 1/0 == 1
theorem "t" {
  for n in 1..2
  claim n < 2
}
END

run 2 check 'a&b.emc' --format json
has out '{"passed": 1, "failed": 3, "results": ['
has out '{"file": "a&b.emc", "line": 2, "label": "x # SKIP <\"y\">", "status": "pass", "kind": "claim"'
has out '"line": 3, "label": null, "status": "fail"'
has out '"left": ["1", "2"], "right": ["1", "1/2"], "entry": "[1]", "left_entry": "2", "right_entry": "1/2"}'
has out '"error": {"status": 2, "message": "'
has out '"tried": 2, "met": 2, "instance": "n = 2\n", "broken": "claim n < 2"'
has err 'a&b.emc:4:'

run 2 check 'a&b.emc' absent.emc --format tap
[ "$(grep -v '^# ' out | cut -d- -f1 | tr -d '\n')" = 'TAP version 13ok 1 not ok 2 not ok 3 not ok 4 not ok 5 1..5' ] ||
    fail 'wrong test points'
has out 'x \# SKIP'
has out '# right: [1, 1/2]'
has out '# source: S'

run 2 check 'a&b.emc' absent.emc --format junit
has out '<testsuites name="exactmc" tests="5" failures="2" errors="2">'
has out '<testsuite name="a&amp;b.emc" tests="4" failures="2" errors="1">'
has out 'claim &quot;x # SKIP &lt;&quot;y&quot;&gt;&quot;: true" classname="a&amp;b.emc"'
has out 'claim n &lt; 2'

: >idle.emc
run 2 check idle.emc --format tap
has out 'Bail out!'
run 2 check idle.emc --format json
is out '{"passed": 0, "failed": 0, "results": []}'

# A file's name need not be UTF-8, but a report must be.
echo 'claim true' >"$(printf 'caf\351.emc')"
for format in json junit; do
    run 0 check caf*.emc --format $format
    has out 'caf�.emc'
done

# A note stands in each report, once however often its file is read, and by however many workers.
printf '0.333333 0.666667\n0.5 0.5\n' >t.txt
printf 'claim stationary(load("t.txt"))[0] == 3/7\nclaim period(load("t.txt")) == 1\n' >one.emc
cp one.emc two.emc
said='t.txt: rounded decimals were read as fractions'
once() {
    [ "$(grep -c "$said" out)$(grep -c "$said" err)" = 11 ] || fail 'the note is not given once'
    has out "$1$said"
}
run 0 check one.emc two.emc --format json
once '], "notes": ["'
run 0 check one.emc two.emc --format tap
once '# note: '
run 0 check one.emc two.emc --format junit
once '<system-err>note: '
run 0 analyze t.txt --format json
once '"notes": ["'
echo 1 >one.txt
run 0 compare 'period(load("t.txt"))' one.txt --format json
once '"notes": ["'
exactmc eval --format csv 'simulate(load("t.txt"), 200, seed=1)' >draws.txt 2>err
run 0 audit 'load("t.txt")' draws.txt --format json
once '"notes": ["'
run 0 table --for 'n in 1..3000' 'period(load("t.txt")^n)' -j 2
[ "$(grep -c "$said" err)" = 1 ] || fail 'the note is not given once'

# Only decimals follow ≈, and only if they say something new.
cat >rough.emc <<'END'
claim [decimal(1/3, 2) / 7, 1/3] == [1, 2]
claim dist([1/3^50, 1], [1, 2]) == point(1)
claim ["a/b"] == ["c"]
END
run 1 check rough.emc
has out '≈ [0.0471429, 0.333333]'
has out '≈ dist([1.39296e-24, 1], [0.333333, 0.666667])'
! grep '≈.*/' out || fail 'a fraction is called approximate'
