# Other programs accept what exactmc writes: pdfLaTeX, librsvg and libxml2.
. "${top_srcdir:-.}/tests/cli/lib.sh"

cat >m.emc <<'END'
names = ["a&b", "<c>", "x_1", "say \"hi\"", "1,5", "=A1", "[θ]", "≤≥≠≈∞−‖√∑∈₀₁₂ᵢₖₙ²×é", "ϕ ϵ x₃ σ̂ x̄ ℝ 𝔼 Xᵀ ⁻¹ ą ő ά ∂ ⇒ ∞ 雨 ё 🙂", "*50%", "#${}~^\\|--`"]
P = chain([[1/2, 1/2], [1/4, 3/4]], states=["[a]", "R&D"])
claim "<&\"]]>": names[0] == "]]>"
END

{
    printf '%s\n' '\documentclass{article}\usepackage{booktabs}\pagestyle{empty}\begin{document}'
    exactmc table -f m.emc --for 's in names' --for 'n in [7]' '"a_b & <c>"=-1/n^20' --both --format latex
    echo
    exactmc table --for 'n in 1..3' 'x=[1/n, inf]' --double --format latex
    echo
    exactmc eval -f m.emc --format latex P 'binomial(2, 1/3)' 'identity(12)' '[P, x -> x]'
    printf '%s\n' '\end{document}'
} >page.tex
pdflatex -interaction=nonstopmode -halt-on-error page.tex >out || fail 'the LaTeX does not compile'
pdftotext page.pdf text
for words in 'a&b' '<c>' 'say "hi"' '=A1' '*50%' 'R&D'; do
    has text "$words"
done

run 0 table -f m.emc --for 's in names' --for 'n in 1..20' 'a<b&"c"=1/n + len([t for t in names if t != s])' \
    --plot plot.svg --title '</text>&' --log-x
xmllint --noout plot.svg "$top_srcdir/doc/conditioning.svg"
rsvg-convert plot.svg >plot.png
[ "$(wc -c <plot.png)" -gt 5000 ] || fail 'the picture is blank'

run 1 check m.emc --format junit
[ "$(xmllint --xpath 'count(//testcase/failure)' out)" = 1 ] || fail 'wrong JUnit'

if [ -n "${KEEP_PICTURES:-}" ]; then
    pdftoppm -png -r 80 page.pdf "$KEEP_PICTURES/page"
    cp plot.png "$KEEP_PICTURES"
fi
