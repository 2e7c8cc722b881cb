# audit: the layouts of draws that it reads, its errors and its report.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >m.emc <<'END'
M = [[1/2, 1/2, 0], [0, 1/2, 1/2], [1/2, 0, 1/2]]
P = chain(M)
named(states) = chain(M, states=states)
Pairs = named([[0, 1/3], [0, 2/3], [1, 1/3]])
END
exactmc eval -f m.emc --format csv 'simulate(P, 600, start=0)' >plain
rewrite() {
    awk "$1" plain >draws
}
fits() {
    run 0 audit -f m.emc "$@"
    has out 'PASS: 599 transitions;'
}

fits P plain
has out 'Every state was visited'
has out 'could have shown'
fits P - <plain
run 1 audit -f m.emc 'lazy(P)' plain
has out 'steps the state stays the same, where'
lacks out 'could have shown'
run 1 audit -f m.emc 'reverse(P)' plain
has out 'which is impossible'

# Spellings of a state.
rewrite 'BEGIN { print "\"\",\"x\"" } { printf "\"%d\",%.18e\r\n", NR, $1 }'
fits P draws
rewrite '{ printf "%.18e\n", $1 / 10 }'
fits 'named([0, 0.1, 0.2])' draws
rewrite 'BEGIN { print "weather" } { print ($1 == 0 ? "sun" : $1 == 1 ? "\"rain, light\"" : 7) }'
fits 'named(["sun", "rain, light", "7"])' draws
rewrite '{ print ($1 == 0 ? "TRUE 1" : $1 == 1 ? "true 0" : "False 1") }'
fits 'named([[true, true], [true, false], [false, true]])' draws
rewrite '{ print ($1 == 0 ? "\"(0, 1/3)\"" : $1 == 1 ? "\"[0, 2/3]\"" : "[1 1/3]") }'
fits Pairs draws
rewrite 'BEGIN { print "0,1,2" } { print ($1 == 1) "," ($1 == 2) ",0" }'
fits 'named([[[0, 0], 0], [[1, 0], 0], [[0, 1], 0]])' draws
rewrite '{ print ($1 == 0 ? "[]" : $1 == 1 ? "[5]" : 5) }'
fits 'named([[], [5], 5])' draws

rewrite '{ printf "%0*d\n", NR, $1 }'
for zeros in 0 00 000; do sed "s/$/.$zeros/" draws; done >spellings
cat plain plain plain | exactmc audit -f m.emc 'P @ P' - >expected || :
run 1 audit -f m.emc 'P @ P' spellings
is out "$(cat expected)"

# CmdStan rounds, adds columns, and may thin.
stan='BEGIN { print "#     thin = " thin "\nlp__,stepsize__,a,b[1],extra\n# Adaptation terminated" }
    (NR - 1) % thin == 0 { printf "-1.5,1,%d,%s,%d\n", $1 == 2, $1 == 1 ? "0.666667" : "0.333333", NR }
    END { print "# Elapsed Time: 0 seconds" }'
awk -v thin=1 "$stan" plain >draws
fits Pairs draws --columns 'a,b[1]'
fits Pairs draws --columns 3,4
run 2 audit -f m.emc Pairs draws
has err 'draws:2: error: a state has 2 coordinates, but the draws have 3 columns'
has err 'from a, b[1], extra'
run 2 audit -f m.emc Pairs draws --columns a,c
has err 'no column "c"'
run 2 audit -f m.emc Pairs draws --columns a
has err 'draws:4: error: a state has 2 coordinates, but this draw is 0'
exactmc eval -f m.emc --format csv 'simulate(P, 600, seed=1)' >other
awk -v thin=1 "$stan" other | cat draws - >joined
run 0 audit -f m.emc Pairs joined --columns 3,4
has out '1198 transitions in 2 runs'
cat draws draws >joined
run 1 audit -f m.emc Pairs joined --columns 3,4
has out 'the run before, at that time'
run 1 audit -f m.emc Pairs joined --columns 3,4 --format json
has out '"memory": "'
awk -v thin=2 "$stan" plain >draws
run 0 audit -f m.emc Pairs draws --columns 3,4
has out 'of 2 steps each'
has err 'thinned by 2'
run 1 audit -f m.emc Pairs draws --columns 3,4 --thin 1
awk 'NR % 3 == 0' plain >draws
run 0 audit -f m.emc P draws --thin 3
run 1 audit -f m.emc P draws

# Each of these runs ends where the next cannot start.
awk 'BEGIN { print "x,.chain,.iteration,.draw"; for (t = 0; t < 300; t++) print t % 2 "," int(t / 2) ",1," t }' >draws
run 0 audit 'chain([[0, 1], [0, 1]])' draws
has out '150 transitions in 150 runs'
sed 's/.chain/run/' draws >renamed
run 0 audit 'chain([[0, 1], [0, 1]])' renamed --chain RUN
run 1 audit 'chain([[0, 1], [0, 1]])' renamed --columns x
has out 'Line 4 moves from 1 to 0, which is impossible (probability 0); 149 such in all.'
run 2 audit 'chain([[0, 1], [0, 1]])' draws --chain .draw --columns x
has err 'must stand together'
rewrite '{ print "first," $1 }'
run 0 audit -f m.emc P draws --chain 1
has out '598 transitions;'

# Draws that are not states.
rewrite '{ print $1 + 1 }'
run 2 audit -f m.emc P draws
has err "draws:$(grep -n -m 1 3 draws | cut -d: -f1): error: the draw 3 is not a state"
has err '1-based'
run 2 audit -f m.emc 'named(1..3)' plain
has err '0-based'
# Another numbering is suggested only if all the draws then pass.
rewrite '{ print NR == 500 ? 3 : $1 }'
run 2 audit -f m.emc 'named(1..3)' draws
has err 'error: the draw 0 is not a state'
has err 'the states are [1, 2, 3]'
run 2 audit -f m.emc 'lazy(named(1..3))' plain
has err 'the states are [1, 2, 3]'
printf '1\n2\n0\n' >draws
run 2 audit -f m.emc 'named(1..3)' draws
has err 'the states are [1, 2, 3]'
for bad in 9 NA 0.5 1.001 x; do
    rewrite "{ print NR == 300 ? \"$bad\" : \$1 }"
    run 2 audit -f m.emc P draws
    has err 'draws:300: error: the draw'
    has err 'the states are [0, 1, 2]'
done
rewrite 'NR == 1 { print "NaN" } 1'
run 2 audit -f m.emc P draws
has err 'draws:1: error'
rewrite '{ print $1 "," $1 }'
run 2 audit -f m.emc P draws
has err 'by position'
run 2 audit -f m.emc P draws --columns 3
has err 'a position from 1 to 2'
rewrite '{ print NR == 9 ? "1,1" : $1 }'
run 2 audit -f m.emc P draws
has err 'draws:9: error'

# Too few draws never pass.
head -n 101 plain >draws
run 0 audit -f m.emc P draws
head -n 100 plain >draws
run 2 audit -f m.emc P draws
has err 'at least 100 transitions, and the draws hold 99'
: >draws
run 2 audit -f m.emc P draws
printf '0\n2\n' >draws
run 1 audit -f m.emc P draws
has out 'If line 1 is a header'

run 2 audit -f m.emc M plain
has err 'must be a chain or a distribution'
run 2 audit -f m.emc P plain --alpha 1
run 2 audit -f m.emc P plain --thin 0
run 2 audit -f m.emc P absent

# States never visited, and patterns that span the states.
yes 1 | head -n 200 >draws
run 0 audit 'chain(identity(8))' draws
has out 'Never visited, so not tested: 7 of 8 states: 0, 2, 3, 4, 5, ...'
run 1 audit -f m.emc P draws
lacks out '1-based'
run 1 audit 'chain([[1, 0], [1/2, 1/2]])' draws
has out '1-based'
cat >split.emc <<'END'
G = gibbs(dist([[0, 0], [0, 1], [1, 2], [1, 3]], [1, 2, 3, 4]))
END
exactmc eval -f split.emc --format csv 'simulate(G, 500, start=[0, 0])' >draws
run 1 audit -f split.emc G draws
has out 'no run is in 1 of its 2 closed classes, such as that of [1, 2]'
lacks out 'evidence'
run 1 audit -f split.emc G draws --format json
has out '"missed": {"count": "1", "classes": "2", "state": ["1", "2"]}'
run 0 audit -f split.emc G draws --kernel-only
run 1 audit -f split.emc 'gibbs(dist([[0, 0], [0, 1], [1, 2]], [2, 1, 3]))' draws --kernel-only
lacks out 'closed classes'
exactmc eval -f split.emc --format csv 'simulate(G, 500, start=[1, 2], seed=1)' >other
{ echo a,b && cat draws && echo a,b && cat other; } >joined
run 0 audit -f split.emc G joined
cat >spins.emc <<'END'
ring(c) = gibbs(dist(power_grid([-1, 1], 6), s -> prod([(c if i == 0 else 2)^(s[i] == s[(i + 1) % 6]) for i in 0..5])))
field(h) = gibbs(dist(power_grid([-1, 1], 6), s -> h^(s[3] == 1)))
walk(p) = chain(0..200, x -> dist([max(x - 1, 0), x, min(x + 1, 200)], [1, 1, p]))
END
exactmc eval -f spins.emc --format csv 'simulate(ring(2.2), 80000)' >draws
run 1 audit -f spins.emc 'ring(2)' draws
has out 'coordinate 0 ends equal to coordinate 1'
exactmc eval -f spins.emc --format csv 'simulate(field(1.5), 3000)' >draws
run 1 audit -f spins.emc 'field(1)' draws
has out 'coordinate 3 becomes 1 or more'
exactmc eval -f spins.emc --format csv 'simulate(walk(2), 800, start=0)' >draws
run 1 audit -f spins.emc 'walk(1)' draws
has out 'the state rises'

run 0 audit -f m.emc P plain --format json
has out '{"status": "pass", "alpha": "1/1000000", "transitions": "599", "runs": "1", "thin": "1",'
has out '"unvisited": {"count": "0", "first": []}, "resolution": {"most_visited": "0.2'
printf '1\n0\n' >draws
run 1 audit -f m.emc P draws --format json
has out '"impossible": {"count": "1", "from": "1", "to": "0", "line": "2"}'
has out '"unvisited": {"count": "1", "first": ["2"]}}'

head -c 70000000 /dev/zero | tr '\0' 0 | run 2 audit -f m.emc P -
has err 'this line is longer than 64 MiB'
