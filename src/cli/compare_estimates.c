/* compare ESTIMATOR THEIRS. */
#include "chain/chain.h"
#include "cli/command.h"
#include "estimate/estimator.h"
#include "lang/value/print.h"

static void add_finite_start(text_buffer *text, const emc_estimator *e)
{
    const vector *law = &e->start->law;
    long possible = 0, state = 0;
    for (long i = 0; i < law->length; i++)
        if (!scalar_is_zero(vector_weight(law, i))) {
            possible++;
            state = i;
        }
    if (possible == 1)
        text_printf(text, "the state %s", chain_state_brief(e->chain, state).text);
    else
        text_printf(text, "the given law on %ld states", possible);
}

static void add_start(text_buffer *text, const emc_estimator *e)
{
    if (!e->start) {
        text_add(text, "the stationary law");
    } else if (e->chain) {
        add_finite_start(text, e);
    } else if (e->start->mean) {
        OWNED(emc_label_release) emc_label *mean = value_from_vec(e->start->mean);
        text_printf(text, "%s %s", e->start->covariance ? "a normal law about" : "the point",
                    value_brief(mean).text);
    } else {
        text_add(text, "the given start");
    }
    if (e->times.burn > 0)
        text_printf(text, ", with a burn-in of %ld", e->times.burn);
}

emc_status compare_estimates(invocation *run, emc_estimator *e)
{
    static const char *const for_numbers[] = {"rtol", "atol", "ulps", "printed"};
    for (size_t k = 0; k < sizeof for_numbers / sizeof *for_numbers; k++)
        if (option_text(run, for_numbers[k])) {
            context_set_invalid(run->ctx, "--%s does not apply to an estimator", for_numbers[k]);
            return with_hint(run->ctx, "its tolerance follows from --alpha; or compare mean(e)");
        }
    SCOPED(fmpq_clear) fmpq alpha = DEFAULT_ALPHA;
    SCOPED(text_clear) text_buffer start = {0};
    SCOPED(mpq_clear) __mpq_struct level;
    mpq_init(&level);
    TRY(option_number(&alpha, run, "alpha"));
    fmpq_get_mpq(&level, &alpha);
    emc_estimates_result result;
    TRY(emc_compare_estimates(&result, e, run->operand[1], &level, run->ctx));
    add_start(&start, e);
    document d = doc_begin(&run->out, run->style);
    report_estimates(&d, &result, text_view(&start), &alpha);
    doc_end(&d, run->notes);
    run->failed = result.outside > 0;
    return EMC_OK;
}
