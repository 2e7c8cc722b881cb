/* The names of variables in LaTeX's math mode. */
#ifndef FORMULA_NAMES_H
#define FORMULA_NAMES_H

#include "base/text.h"

/* rho becomes \rho, tau2 \tau_{2}, Q[0][1] Q_{0,1}, and any other word is set as a word. */
void text_add_latex_name(text_buffer *text, const char *name);

#endif
