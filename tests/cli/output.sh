# A full disk, a closed pipe, and a terminal.
. "${top_srcdir:-.}/tests/cli/lib.sh"

echo 'claim true' >good.emc

if [ -w /dev/full ]; then
    for arguments in 'eval 1' 'check good.emc' 'check good.emc --format junit' help --version; do
        last_command="exactmc $arguments"
        "$EXACTMC" $arguments >/dev/full 2>err && fail 'a full disk passed' || [ $? = 2 ]
        has err 'cannot write the output'
    done
fi
"$EXACTMC" eval 1 >&- 2>err && fail 'closed output passed'
"$EXACTMC" check good.emc >&- 2>err && fail 'closed output passed'

{ "$EXACTMC" eval '1..1000000' 2>err || echo $? >status; } | head -c 4 >out
is status 2
is err ''

# A file is replaced whole or not at all, through a link too, and keeps its permissions.
mkdir saved
echo old >saved/t.csv
chmod 600 saved/t.csv
ln -s saved/t.csv link
# In a coverage build, the limit must not truncate the counts, nor complaints about it fill `err`.
(ulimit -f 1 && export GCOV_PREFIX="$scratch/counts" GCOV_ERROR_FILE=/dev/null &&
    run 2 table --for 'n in 1..5000' n -o link)
has err 'cannot write link'
run 2 table --for 'n in 0..1' 1/n -o link --plot saved/p.svg
is saved/t.csv old
[ "$(ls saved)" = t.csv ] || fail 'a draft was left'
run 0 table --for 'n in [1]' 'm=2*n' -o link --format csv
is out ''
is saved/t.csv 'n,m
1,2'
[ -L link ] && [ -n "$(find saved/t.csv -perm 600)" ] || fail 'the link or the mode was lost'
run 0 table --for 'n in [1]' n -o /dev/null

# A descriptor's file is the shell's, and is written where the shell would write.
echo hello >log
"$EXACTMC" table --for 'n in [1]' 2 --no-header -o /dev/stdout >>log
"$EXACTMC" table --for 'n in [3]' 4 --no-header -o /dev/fd/5 5>>log
is log 'hello
1  2
3  4'

# If one result cannot be written, no file is replaced.
if [ -w /dev/full ]; then
    echo old >saved/p.svg
    run 2 table --for 'n in 1..2' n^2 --plot saved/p.svg -o /dev/full
    "$EXACTMC" table --for 'n in 1..2' n^2 --plot saved/p.svg >/dev/full 2>err && fail 'it passed'
    run 2 table --for 'n in 1..2' n^2 --plot saved/p.svg -o saved/./p.svg
    is saved/p.svg old
    run 2 table --for 'n in 1..2' n^2 --plot /dev/full -o link
    has saved/t.csv 'n,m'
    [ "$(ls saved | tr '\n' ' ')" = 'p.svg t.csv ' ] || fail 'a draft was left'
fi
run 2 table --for 'n in [1]' n -o saved
has err 'Is a directory'
run 2 table --for 'n in [1]' n -o absent/t.csv
has err 'cannot write absent/t.csv'

escape=$(printf '\033')
echo 'claim 3^200 == 1' >bad.emc
run 1 check bad.emc
lacks out "$escape"
lacks out digits

script -qec true /dev/null >/dev/null 2>&1 </dev/null || exit 0
on_terminal() {
    last_command=$1
    TERM=xterm NO_COLOR=${2:-} script -qec "$1" /dev/null </dev/null >out || true
}
on_terminal 'exactmc check bad.emc'
has out "$escape[31mFAIL"
has out '(96 digits)'
on_terminal 'exactmc check bad.emc' 1
lacks out "$escape"
on_terminal 'exactmc check bad.emc --format tap'
lacks out "$escape"
on_terminal 'exactmc eval "3^200"'
lacks out digits

printf 'theorem "long" {\n for a in 1..10^6\n for b in 1..10^6\n claim a * b > 0\n}\n' >long.emc
on_terminal 'exactmc check --timeout 0.9 long.emc' 1
has out "$escape[K"
