/* Programs that have names of their own, but run on another's machine. */
#include "lang/statement.h"

#include "base/memory.h"

program *program_new_guest(program *host)
{
    program *p = allocate(1, sizeof *p);
    p->scope.m = host->scope.m;
    return p;
}

/* What it remembers can be found again, and may be all that holds its functions. */
bool program_dismiss(program *guest)
{
    outcome_clear(&guest->last_outcome);
    guest->last_outcome = (outcome){0};
    scope_forget(&guest->scope, 0);
    if (node_pool_is_in_use(&guest->scope.pool, 0))
        return false;
    emc_program_free(guest);
    return true;
}
