# audit: the files that coda, JAGS, posterior, ArviZ, CmdStan, CmdStanPy and pandas write.
. "${top_srcdir:-.}/tests/cli/lib.sh"

# No run of P can follow another, as each starts at 3, which is never entered.
cat >m.emc <<'END'
M = [[9/10, 1/10, 0, 0], [0, 1/2, 1/2, 0], [1/2, 0, 1/2, 0], [1/2, 1/2, 0, 0]]
P = chain(M)
Z = chain(M, states=[[[0, x], [5, 7]] for x in 0..3])
Long = chain(M, states=[[x if i == 2 else i for i in 0..10] for x in 0..3])
Pairs = chain(M, states=[[0, 0], [1, 1], [1, 0], [0, 1]])
END
for chain in 1 2 3; do
    exactmc eval -f m.emc --format csv "simulate(P, 1000, start=3, seed=$chain)" |
        awk -v chain=$chain '{ print chain, NR, $1 }'
done >all

# write THIN HEADER ROW: ROW is an awk expression in the chain c, the iteration i and the state x.
write() {
    awk -v thin="$1" -v header="$2" "NR == 1 && header { print header }
        { c = \$1; i = \$2; x = \$3 } (i - 1) % thin == 0 { print $3 }" all >draws
}
fits() {
    run 0 audit -f m.emc "$@"
    has out 'PASS: 2997 transitions in 3 runs;'
}
fits_thinned() {
    run 0 audit -f m.emc "$@"
    has out 'PASS: 597 transitions in 3 runs, of 5 steps each;'
    has err 'thinned by 5'
}

# Runs and thinning.
write 1 'chain__,iter__,draw__,lp__,z' 'c ".0," i ".0," NR ".0,-1.0," x ".0"'
fits P draws
write 1 'chain,draw,z' 'c - 1 "," i - 1 "," x'
fits P draws
fits P draws --columns z
write 5 ",chain,draw,\"('posterior', 'z')\",\"('sample_stats', 'lp')\"" 'NR "," c "," i "," x ",-1"'
fits_thinned P draws
fits_thinned P draws --columns z
write 5 '"","CHAIN","ITER","deviance","x"' 'NR "," c "," i + 1000 ",2.5," x'
fits_thinned P draws
run 1 audit -f m.emc P draws --thin 1
write 5 'ITER x' '(i == 1 ? "1e+05" : i + 99999) " " x'
fits_thinned P draws
write 5 'x,.chain,.iteration,.draw' 'x "," c "," i "," NR'
fits_thinned P draws
write 1 'draw' 'x'
run 1 audit -f m.emc P draws
has out '2999 transitions;'
write 1 'chain,draw' 'c "," x'
fits P draws --columns draw

write 1 'chain,draw,z' 'c "," i "," x'
sed '500,520d' draws >gapped
run 0 audit -f m.emc P gapped
has out 'in 4 runs'
has err 'skips iterations before line 500'
awk -F, '$1 != 2 || $2 % 2' draws >uneven
run 2 audit -f m.emc P uneven
has err 'uneven:1003: error: this draw is 2 steps after the last, but earlier ones were 1 apart'
sed 3d draws >uneven
run 2 audit -f m.emc P uneven
has err 'uneven:4: error: this draw is 1 step after the last'
sed p draws | sed 1d >long
run 2 audit -f m.emc P long
has err 'long:3: error: iteration 1 stands twice'
sed '9s/,8,/,8.5,/' draws >broken
run 2 audit -f m.emc P broken
has err 'broken:9: error: the iteration 8.5 is not a whole number'

# Matrices, by columns and by rows.
for names in 'z.1.1,z.2.1,z.1.2,z.2.2' 'z.1.1.,z.2.1.,z.1.2.,z.2.2.' 'z[1,1],z[2,1],z[1,2],z[2,2]' \
    '"z[1,1]","z[2,1]","z[1,2]","z[2,2]"'; do
    write 1 ".chain,$names" 'c ",0,5," x ",7"'
    fits Z draws
    write 1 "mu,$names,chain" '"0.1,0,5," x ",7," c'
    fits Z draws --columns z
done
run 2 audit -f m.emc Z draws --columns 'z[1,1],z[2,1],z[1,2],z[2,2]'
has err 'the draw [0, 5, 3, 7] is not a state'
write 1 "chain,\"('z[0,0]', 0, 0)\",\"('z[0,1]', 0, 1)\",\"('z[1,0]', 1, 0)\",\"('z[1,1]', 1, 1)\"" 'c ",0," x ",5,7"'
fits Z draws
write 1 '"CHAIN" "z[1,1]" "z[2,1]" "z[1,2]" "z[2,2]"' '"\"" NR "\"", c, 0, 5, x, 7'
fits Z draws
tr -d '"' <draws >unquoted
fits Z unquoted
write 1 'chain,z[0],z[10],z[1],z[2],z[3],z[4],z[5],z[6],z[7],z[8],z[9]' 'c ",0,10,1," x ",3,4,5,6,7,8,9"'
fits Long draws
run 2 audit -f m.emc Z draws --columns z
has err 'a state has 4 coordinates, but the draws have 11 columns'

# posterior's arrays have their runs side by side.
for chain in 1 2 3; do awk -v c=$chain '$1 == c { print $3 }' all >run$chain; done
{ echo '"1.x","2.x","3.x"' && paste -d, run1 run2 run3; } >draws
fits P draws
{ echo 'X1.mu,X1.x,X2.mu,X2.x,X3.mu,X3.x' && paste -d, run2 run1 run3 run2 run1 run3; } >draws
fits P draws --columns x
{ echo '"1.x","2.x","3.x"' && paste -d, run1 run2 run1; } >draws
run 1 audit -f m.emc P draws

# Each of CmdStan's joined files has its own warm-up.
for chain in 1 2 3; do
    printf '# num_warmup = %d\n# save_warmup = true\n# thin = 1\nlp__,z\n' $chain
    yes 0,3 | head -n $chain
    sed 's/^/0,/' run$chain
done >draws
fits P draws

# JAGS's own files.
printf 'z[1,1] 1 200\nz[2,1] 201 400\nz[1,2] 401 600\nz[2,2] 601 800\n' >CODAindex.txt
for chain in 1 2 3; do
    for value in 0 5 '$1' 7; do
        awk "NR % 5 == 1 { print NR \"  \" $value }" run$chain
    done >CODAchain$chain.txt
done
fits_thinned Z CODAindex.txt
run 0 audit -f m.emc Z CODAchain2.txt
has out '199 transitions, of 5 steps each'
sed -n 401,600p CODAchain1.txt >draws
run 0 audit -f m.emc P draws
has out '199 transitions, of 5 steps each'
refused() {
    run 2 audit -f m.emc Z badindex.txt
    has err "$1"
}
cp CODAindex.txt badindex.txt
sed '$d' CODAchain1.txt >badchain1.txt
refused 'fewer lines than its index says'
sed '300s/^/1/' CODAchain1.txt >badchain1.txt
refused 'badchain1.txt:300: error: the variables were saved at different iterations'
sed '300s/ .*//' CODAchain1.txt >badchain1.txt
refused 'an iteration and a value'
sed 's/800/799/' CODAindex.txt >badindex.txt
refused 'different numbers of draws'
sed 's/201/200/' CODAindex.txt >badindex.txt
refused 'badindex.txt:2: error: the lines of each variable must follow'
: >badindex.txt
refused 'lists no variable'

# pandas calls its columns 0, 1, ..., which may be a state too.
exactmc eval -f m.emc --format csv 'simulate(Pairs, 500, start=[1, 0])' >pairs
echo 0,1 | cat - pairs >draws
run 0 audit -f m.emc Pairs draws
has out '499 transitions;'
has err 'taken for a header'
sed '300s/.*/0,1/' draws >broken
run 1 audit -f m.emc Pairs broken
has out 'Line 300 moves'
echo 0 | cat - run1 >draws
run 0 audit -f m.emc P draws
echo 1 | cat - run1 >draws
run 1 audit -f m.emc P draws
awk 'NR == 1 { print 0 } { print $1 + 1 }' run1 >draws
run 0 audit -f m.emc 'chain(M, states=1..4)' draws
has out '999 transitions;'

# Runs that were joined without a column for them.
echo 'C = chain([[1/2, 1/2, 0], [0, 1/2, 1/2], [1/2, 0, 1/2]])' >cycle.emc
exactmc eval -f cycle.emc --format csv 'simulate(C, 500, start=0)' '[(simulate(C, 500, start=0)[499] + 2) % 3]' >joined
run 1 audit -f cycle.emc C joined
has out 'If another run starts on such a line'
