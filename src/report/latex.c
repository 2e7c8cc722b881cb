/* Any Unicode text as LaTeX that compiles with no package. pdfLaTeX stops at nearly all that is not
 * Latin, so letters and signs go by their names, and what has parts is put together from those. */
#include "report/style.h"

#include <string.h>
#include <utf8proc.h>

/* Each entry is a space, a character and its LaTeX. At the start of
 * a table's row, [ and * would be read as arguments of the \\ before them. */
static const char in_text[] =
    " &\\& %\\% $\\$ #\\# _\\_ {\\{ }\\} [{[} *{*} -{-} \\\\textbackslash{} ~\\textasciitilde{}"
    " ^\\textasciicircum{} <\\textless{} >\\textgreater{} |\\textbar{} \"\\texttt{\\char34}"
    " `\\texttt{\\char18} \uFFFD?";

static const char in_math[] =
    " α\\alpha β\\beta γ\\gamma δ\\delta ε\\varepsilon ϵ\\epsilon ζ\\zeta η\\eta θ\\theta"
    " ϑ\\vartheta ι\\iota κ\\kappa λ\\lambda μ\\mu ν\\nu ξ\\xi οo π\\pi ϖ\\varpi ρ\\rho ϱ\\varrho"
    " ς\\varsigma σ\\sigma τ\\tau υ\\upsilon φ\\varphi ϕ\\phi χ\\chi ψ\\psi ω\\omega ΑA ΒB"
    " Γ\\Gamma Δ\\Delta ΕE ΖZ ΗH Θ\\Theta ΙI ΚK Λ\\Lambda ΜM ΝN Ξ\\Xi ΟO Π\\Pi ΡP Σ\\Sigma ΤT"
    " Υ\\Upsilon Φ\\Phi ΧX Ψ\\Psi Ω\\Omega ≤\\le ≥\\ge ≠\\ne ≈\\approx ∼\\sim ≡\\equiv ∝\\propto"
    " ≪\\ll ≫\\gg ∞\\infty −- ∓\\mp ⋅\\cdot ∗* ∘\\circ ⊗\\otimes ⊕\\oplus ∣| ‖\\| √\\surd ∑\\sum"
    " ∏\\prod ∫\\int ∂\\partial ∇\\nabla ∆\\Delta ∈\\in ∉\\notin ∅\\emptyset ∩\\cap ∪\\cup"
    " ⊂\\subset ⊆\\subseteq ∧\\wedge ∨\\vee ∀\\forall ∃\\exists ⊥\\bot ⊤\\top ′{}' ℓ\\ell"
    " ↔\\leftrightarrow ↦\\mapsto ⇒\\Rightarrow ⇔\\Leftrightarrow «\\ll »\\gg";

static const char accents[] =
    " \u0300\\grave \u0301\\acute \u0302\\hat \u0303\\tilde \u0304\\bar \u0305\\overline"
    " \u0306\\breve \u0307\\dot \u0308\\ddot \u030A\\mathring \u030C\\check \u0332\\underline"
    " \u20D7\\vec";

/* pdfLaTeX knows the characters up to U+017F, but for the first of these; and the second. */
static const char unknown[] = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ",
                  known[] = "ȘșȚț‐‑‒–—‘’“”†‡•…‰⁄€℃№™←↑→↓⟨⟩";

/* Adds the LaTeX for a character between two pieces of markup, if the table has it. */
static bool add_entry(text_buffer *text, const char *table, const char *key, const char *before,
                      const char *after)
{
    const char *entry = key[1] == ' ' ? NULL : strstr(table, key);
    if (entry) {
        entry += strlen(key);
        text_printf(text, "%s%.*s%s", before, (int)strcspn(entry, " "), entry, after);
    }
    return entry != NULL;
}

static void add_character(text_buffer *text, long *letter, utf8proc_int32_t code);

/* Such as a subscript, a bold letter or an accented one. */
static bool add_parts(text_buffer *text, long *letter, utf8proc_int32_t code)
{
    utf8proc_int32_t part[32];
    long count =
        utf8proc_decompose_char(code, part, 32, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    if (count < 1 || count > 32 || part[0] == code)
        return false;
    int type = utf8proc_get_property(code)->decomp_type;
    bool is_low = type == UTF8PROC_DECOMP_TYPE_SUB;
    bool is_script = is_low || type == UTF8PROC_DECOMP_TYPE_SUPER;
    long start = text->length;
    text_add(text, is_low ? "\\textsubscript{" : is_script ? "\\textsuperscript{" : "");
    *letter = text->length;
    for (long i = 0; i < count; i++)
        add_character(text, letter, part[i]);
    text_add(text, is_script ? "}" : "");
    *letter = start;
    return true;
}

/* The last letter's markup starts at *letter, so that an accent can be put around it. */
static void add_character(text_buffer *text, long *letter, utf8proc_int32_t code)
{
    char key[8] = " ", *bytes = key + 1;
    utf8proc_encode_char(code, (utf8proc_uint8_t *)bytes);
    SCOPED(text_clear) text_buffer accented = {0};
    if (add_entry(&accented, accents, key, "\\ensuremath{", "{\\mbox{")) {
        text_add(&accented, text_view(text) + *letter);
        text->length = *letter;
        text_printf(text, "%s}}}", text_view(&accented));
        return;
    }
    *letter = text->length;
    if (add_entry(text, in_text, key, "", "") ||
        add_entry(text, in_math, key, "\\ensuremath{", "}"))
        return;
    if (code < 0x180 ? !strstr(unknown, bytes) : strstr(known, bytes) != NULL)
        text_add(text, bytes);
    else if (!add_parts(text, letter, code)) /* XeTeX and LuaTeX may have a font for it */
        text_printf(text, "\\ifdefined\\Umathchar %s\\else\\texttt{[U+%04X]}\\fi{}", bytes,
                    (unsigned)code);
}

void text_add_latex(text_buffer *text, const char *string)
{
    long letter = text->length;
    for (long left = (long)strlen(string); left > 0;) {
        character c = character_at(string, left);
        add_character(text, &letter, (utf8proc_int32_t)c.code);
        string += c.length;
        left -= c.length;
    }
}
