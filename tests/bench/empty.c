/* A program that loads the command's libraries and does nothing: the floor for a small job. */
#include "number/arb.h"

#include <suitesparse/amd.h>
#include <utf8proc.h>
#include <yajl/yajl_version.h>

/* The calls are never made; they only keep the linker from dropping the libraries. */
int main(int argc, char **argv)
{
    if (argc == 1)
        return 0;
    arb_t x;
    arb_init(x);
    arb_const_pi(x, argc);
    arb_clear(x);
    amd_defaults(NULL);
    flint_cleanup();
    return utf8proc_charwidth(argc) == yajl_version() || argv[1] == NULL;
}
