/* Eigenvalues, and the roots of polynomials. */
#include "builtins/models.h"

#include "chain/rate.h"

static emc_status run_charpoly(call *c)
{
    emc_mat *A = arg_mat(c, 0);
    return c->status ? c->status : emc_charpoly(out_vec(c), A, c->ctx);
}

static emc_status run_root(call *c)
{
    emc_vec *coefficients = arg_vec(c, 0);
    long i = arg_long(c, 1, 0, LONG_MAX);
    call_show_digits(c, arg_digits(c, 2));
    return c->status ? c->status : polynomial_real_root(out_scalar(c), coefficients, i, c->ctx);
}

/* Of the first argument, a matrix or a chain. The second is `digits`. */
static emc_status find_spectrum(spectrum *S, call *c)
{
    bool is_chain = value_data(c->argument[0], &chain_type);
    emc_chain *P = is_chain ? arg_chain(c, 0) : NULL;
    emc_mat *A = is_chain ? NULL : arg_mat(c, 0);
    call_show_digits(c, arg_digits(c, 1));
    TRY(c->status);
    return P ? spectrum_add_chain(S, P, c->ctx) : spectrum_add_matrix(S, A, c->ctx);
}

static emc_status run_eigenvalues(call *c)
{
    SCOPED(spectrum_clear) spectrum S = {0};
    TRY(find_spectrum(&S, c));
    return spectrum_real_values(out_vec(c), &S, c->ctx);
}

static emc_status run_spectrum(call *c)
{
    SCOPED(spectrum_clear) spectrum S = {0};
    TRY(find_spectrum(&S, c));
    return spectrum_table(out_mat(c), &S, c->ctx);
}

static emc_status run_rate(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    call_show_digits(c, arg_digits(c, 1));
    return c->status ? c->status : chain_convergence_rate(out_scalar(c), P, c->ctx);
}

static emc_status run_relaxation_time(call *c)
{
    emc_chain *P = arg_chain(c, 0);
    call_show_digits(c, arg_digits(c, 1));
    return c->status ? c->status : chain_relaxation_time(out_scalar(c), P, c->ctx);
}

static const builtin rows[] = {
    {"charpoly", "A", NULL, run_charpoly,
     "The coefficients of det(xI - A), from the constant term to the leading 1.",
     "charpoly([[3/4, 1/4], [1/4, 3/4]])", "[1/2, -3/2, 1]"},
    {"root", "coefficients, i, digits=", NULL, run_root,
     "Real root i of a polynomial, ascending from 0 and with multiplicity. The constant term comes "
     "first.",
     "root([-2, 0, 0, 1], 0, digits=6)", "1.25992"},
    {"eigenvalues", "A, digits=", NULL, run_eigenvalues,
     "The eigenvalues of a matrix or a chain, descending and with multiplicity; an error if some "
     "are not real.",
     "eigenvalues([[1, 1], [1, 0]])", "[1/2 + sqrt(5) / 2, 1/2 - sqrt(5) / 2]"},
    {"spectrum", "A, digits=", NULL, run_spectrum,
     "All the eigenvalues of a matrix or a chain, each as [re, im]: by descending modulus, then "
     "real part, then imaginary part.",
     "spectrum(chain([[0, 1, 0], [0, 1/2, 1/2], [1/2, 0, 1/2]]))", "[[1, 0], [0, 1/2], [0, -1/2]]"},
    {"convergence_rate", "P, digits=", NULL, run_rate,
     "The largest eigenvalue modulus once one eigenvalue 1 is set aside.",
     "convergence_rate(chain([[3/4, 1/4], [1/4, 3/4]]))", "1/2"},
    {"relaxation_time", "P, digits=", NULL, run_relaxation_time,
     "1 / (1 - convergence_rate(P)), which is inf if the chain is periodic or has several closed "
     "classes.",
     "relaxation_time(chain([[3/4, 1/4], [1/4, 3/4]]))", "2"},
    {0},
};

const builtin_topic spectra_topic = {"Eigenvalues", rows};
