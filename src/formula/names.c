#include "formula/names.h"

#include <string.h>

static bool is_greek(const char *word, size_t length)
{
    static const char letters[] = " alpha beta gamma delta epsilon zeta eta theta iota kappa lambda"
                                  " mu nu xi pi rho sigma tau upsilon phi chi psi omega Gamma Delta"
                                  " Theta Lambda Xi Pi Sigma Phi Psi Omega ";
    for (const char *at = letters; at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, word, length) == 0 && at[length + 1] == ' ')
            return true;
    return false;
}

static void add_word(text_buffer *text, const char *word, size_t length)
{
    bool is_letter = length == 1 && *word != '_', is_command = is_greek(word, length);
    text_add(text, is_letter ? "" : is_command ? "\\" : "\\mathit{");
    for (size_t i = 0; i < length; i++) {
        text_add(text, word[i] == '_' ? "\\" : "");
        text_add_char(text, word[i]);
    }
    text_add(text, is_letter || is_command ? "" : "}");
}

void text_add_latex_name(text_buffer *text, const char *name)
{
    size_t stem = strlen(name);
    while (stem > 1 && strchr("0123456789[]", name[stem - 1]))
        stem--;
    add_word(text, name, stem);
    if (name[stem] == '\0')
        return;
    text_add(text, "_{");
    for (const char *c = name + stem; *c; c++)
        if (*c != ']' && (*c != '[' || c > name + stem))
            text_add_char(text, *c == '[' ? ',' : *c);
    text_add(text, "}");
}
