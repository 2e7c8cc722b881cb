#!/bin/sh
# A family that is only looped over is never listed.
. "${top_srcdir:-.}/tests/cli/lib.sh"

# 3375 chains have 30375 entries, which is more than a list may hold here.
run 3 eval --max-items 10000 'len(all_chains(3, 4))'
cat >loops.emc <<'END'
F = all_chains(3, 4)
G = F
theorem "directly" {
  for P in all_chains(3, 4)
  claim sum(P[0]) == 1
}
theorem "by name, and more than once" {
  for k in 1..2
  for P in G
  claim sum(P[k]) == 1
}
claim len([1 for P in F if P[0][0] == 1]) == 225
END
run 0 check --max-items 10000 loops.emc
has out 3375
has out 6750

# The members are those of the list, and a name still stands for the list afterwards.
for family in 'all_chains(3, 4)' 'all_weights(4, 30)' 'random_weights(3000, 6, seed=2)' \
    'random_chains(700, 5, kind="reducible", seed=1)'; do
    echo "F = $family" >family.emc
    run 0 eval -f family.emc "[x for x in F] == concat($family, []) and F == [x for x in F]"
    is out true
done

printf 'theorem "t" {\n for P in all_chains(4, 6)\n claim P[3][2] < 1/2\n}\n' >early.emc
run 1 check early.emc
has out 'P = chain([[0, 0, 0, 1], [0, 0, 0, 1], [0, 0, 0, 1], [0, 0, 1/2, 1/2]])'
