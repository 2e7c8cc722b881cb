/* Reals as expressions for another program to read. */
#ifndef NUMBER_EXPRESSION_H
#define NUMBER_EXPRESSION_H

#include "number/scalar.h"

/* As text_add_expression, but up to a megabyte long. */
bool text_add_long_expression(text_buffer *text, scalar x);

#endif
