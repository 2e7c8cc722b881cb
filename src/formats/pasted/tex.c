#include "formats/pasted/tex.h"

#include "formats/names.h"

#include <utf8proc.h>

static const char *const fractions[] = {"\\frac",     "\\tfrac", "\\dfrac", "\\sfrac",
                                        "\\nicefrac", "\\cfrac", NULL};

/* What their argument is, these print. */
static const char *const fonts[] = {"\\mbox{",   "\\text{",   "\\textbf{", "\\textit{", "\\texttt{",
                                    "\\textrm{", "\\mathrm{", "\\mathbf{", "\\emph{",   NULL};

span tex_take_to_brace(span *text)
{
    span inside = {text->at, text->at};
    for (long depth = 1; inside.end < text->end; inside.end++) {
        if (*inside.end == '\\' && text->end - inside.end > 1)
            inside.end++;
        else if ((depth += (*inside.end == '{') - (*inside.end == '}')) == 0)
            break;
    }
    text->at = inside.end + (inside.end < text->end);
    return inside;
}

static void skip_comment(span *text)
{
    while (text->at < text->end && *text->at != '\n' && *text->at != '\r')
        text->at++;
}

void tex_skip_space(span *text)
{
    static const char *const looks[] = {"\\,",          "\\;",
                                        "\\!",          "\\:",
                                        "\\ ",          "~",
                                        "\\quad",       "\\qquad",
                                        "\\hline",      "\\toprule",
                                        "\\midrule",    "\\bottomrule",
                                        "\\textstyle",  "\\displaystyle",
                                        NO_BREAK_SPACE, NULL};
    while (!span_is_empty(*text)) {
        if (*text->at == '%')
            skip_comment(text);
        else if (is_blank(*text->at) || *text->at == '\n')
            text->at++;
        else if (!is_one_of(*text->at, "\\~\xc2") || !span_skip_any(text, looks))
            return;
    }
}

span tex_take_entry(span *text)
{
    span entry = {text->at, NULL};
    for (long depth = 0; !span_is_empty(*text);) {
        char c = *text->at;
        bool closes = c == '\\' && span_starts(*text, "\\end{");
        bool ends_row = c == '\\' && (span_starts(*text, "\\\\") || span_starts(*text, "\\cr"));
        if (depth == 0 && (c == '&' || closes || ends_row))
            break;
        depth += (c == '\\' && span_starts(*text, "\\begin{")) - closes;
        if (c == '%')
            skip_comment(text);
        else
            text->at += 1 + (c == '\\' && span_length(*text) > 1);
    }
    entry.end = text->at;
    return entry;
}

/* A row's end may ask for more space, as in \\[2pt]. */
void tex_skip_row_end(span *text)
{
    if (span_skip(text, "\\cr") || !span_skip(text, "\\\\") || !span_starts(*text, "["))
        return;
    const char *close = memchr(text->at, ']', (size_t)span_length(*text));
    text->at = close ? close + 1 : text->at;
}

/* A macro's argument is a group in braces, or else one character. */
static void add_argument(text_buffer *plain, span *text)
{
    tex_skip_space(text);
    span argument = {text->at, text->at + !span_is_empty(*text)};
    if (span_skip(text, "{"))
        argument = span_trim(tex_take_to_brace(text));
    else
        text->at = argument.end;
    text_add_bytes(plain, argument.at, span_length(argument));
}

static void add_quotient(text_buffer *plain, span *text)
{
    add_argument(plain, text);
    text_add_char(plain, '/');
    add_argument(plain, text);
}

/* A fraction stands between spaces, so that 1\frac12 and \frac123 are refused and not misread. */
void tex_add_number(text_buffer *plain, span entry)
{
    for (tex_skip_space(&entry); !span_is_empty(entry); tex_skip_space(&entry)) {
        if (*entry.at != '\\') {
            text_add_bytes(plain, entry.at, !is_one_of(*entry.at, "{}$"));
            entry.at++;
        } else if (span_skip_any(&entry, fractions)) {
            if (plain->length > 0 && plain->bytes[plain->length - 1] != '-')
                text_add_char(plain, ' ');
            add_quotient(plain, &entry);
            text_add_char(plain, ' ');
        } else if (span_skip(&entry, "\\times") || span_skip(&entry, "\\cdot")) {
            tex_skip_space(&entry);
            bool is_power = span_skip(&entry, "10^");
            text_add(plain, is_power ? "e" : " * ");
            if (is_power)
                add_argument(plain, &entry);
        } else if (!span_skip_any(&entry, fonts)) {
            text_add_char(plain, span_skip(&entry, "\\%") ? '%' : *entry.at++);
        }
    }
}

/* Takes a command such as \alpha or \Gamma, and adds its letter. */
static bool add_greek(text_buffer *plain, span *text)
{
    static const char *const names[] = {"alpha",   "beta",   "gamma",    "delta", "varepsilon",
                                        "zeta",    "eta",    "theta",    "iota",  "kappa",
                                        "lambda",  "mu",     "nu",       "xi",    "omicron",
                                        "pi",      "rho",    "varsigma", "sigma", "tau",
                                        "upsilon", "varphi", "chi",      "psi",   "omega"};
    span word = {text->at + 1, text->at + 1};
    while (word.end < text->end && is_letter(*word.end))
        word.end++;
    for (int k = 0; k < (int)(sizeof names / sizeof *names); k++) {
        if (!span_is(word, names[k]))
            continue;
        utf8proc_int32_t code = (*word.at < 'a' ? u'Α' : u'α') + k;
        utf8proc_uint8_t *room = (utf8proc_uint8_t *)text_extend(plain, sizeof code);
        plain->length += utf8proc_encode_char(code, room);
        text->at = word.end;
        return true;
    }
    return false;
}

/* Takes a character or a command, and adds what it prints. An unknown command stays as it is. */
static void add_symbol(text_buffer *plain, span *text)
{
    static const char *const symbols[][2] = {{"\\textbackslash", "\\"},
                                             {"\\textasciitilde", "~"},
                                             {"\\textasciicircum", "^"},
                                             {"\\textless", "<"},
                                             {"\\textgreater", ">"},
                                             {"\\textbar", "|"},
                                             {"\\char34", "\""},
                                             {"\\char18", "`"},
                                             {"\\ensuremath", ""},
                                             {"~", " "},
                                             {"\n", " "},
                                             {"{", ""},
                                             {"}", ""},
                                             {"$", ""}};
    for (size_t k = 0; k < sizeof symbols / sizeof *symbols; k++) {
        if (span_skip(text, symbols[k][0])) {
            text_add(plain, symbols[k][1]);
            return;
        }
    }
    bool is_command = *text->at == '\\' && span_length(*text) > 1;
    if (is_command && (span_skip_any(text, fonts) || add_greek(plain, text)))
        return;
    text->at += is_command && is_one_of(text->at[1], "&%$#_{} ");
    text_add_char(plain, *text->at++);
}

/* A word within a list is a string, unless it is true or false. */
static void add_item(text_buffer *plain, span words)
{
    SCOPED(text_clear) text_buffer item = {0};
    while (!span_is_empty(words))
        add_symbol(&item, &words);
    OWNED(emc_label_release) emc_label *string = label_string(text_view(&item), item.length);
    if (strcmp(text_view(&item), "true") == 0 || strcmp(text_view(&item), "false") == 0)
        text_add(plain, text_view(&item));
    else
        text_add_label(plain, string);
}

/* exactmc sets a list in \left( and \right), and a list of lists as an array within those. */
/* exactmc writes a character that pdfLaTeX lacks with a test before it, and its code after it. */
static bool skip_font_test(span *entry)
{
    if (!span_skip(entry, "\\else\\texttt{[U+"))
        return span_skip(entry, "\\ifdefined\\Umathchar ");
    tex_take_to_brace(entry);
    span_skip(entry, "\\fi{}");
    return true;
}

void tex_add_name(text_buffer *plain, span entry)
{
    static const char *const list_marks[][2] = {{"\\left(", "["},
                                                {"\\right)", "]"},
                                                {" & ", ", "},
                                                {" \\\\[2pt] ", "], ["},
                                                {" \\end{array}", "]"}};
    tex_skip_space(&entry);
    bool is_list = span_starts(entry, "$\\left(");
    while (!span_is_empty(entry)) {
        const char *at = entry.at;
        for (size_t k = 0; is_list && k < sizeof list_marks / sizeof *list_marks; k++)
            if (span_skip(&entry, list_marks[k][0]))
                text_add(plain, list_marks[k][1]);
        if (entry.at > at)
            continue;
        if (is_list && span_skip(&entry, "\\begin{array}{")) {
            tex_take_to_brace(&entry);
            tex_skip_space(&entry);
            text_add_char(plain, '[');
        } else if (is_list && span_skip(&entry, "\\mbox{")) {
            add_item(plain, tex_take_to_brace(&entry));
        } else if (span_skip_any(&entry, fractions)) {
            add_quotient(plain, &entry);
        } else if (*entry.at == '%') {
            skip_comment(&entry);
        } else if (!skip_font_test(&entry)) {
            add_symbol(plain, &entry);
        }
    }
}
