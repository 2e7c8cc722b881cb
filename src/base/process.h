/* Running another program, for a limited time. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/text.h"

/* Gives a program on the PATH its input, and adds what it writes to `output`. It is ended once
 * *seconds have passed; those that it took are subtracted. False if it could not be started. */
bool run_program(text_buffer *output, const char *const *arguments, const text_buffer *input,
                 double *seconds);

#endif
