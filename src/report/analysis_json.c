#include "report/analysis.h"
#include "report/json.h"

static json_t *json_from_states(const analysis *a, const long *states, long count)
{
    json_t *list = json_array();
    for (long k = 0; k < count; k++)
        json_array_append_new(
            list, json_from_label(emc_space_label(a->chain->states, states ? states[k] : k)));
    return list;
}

static json_t *json_from_class(const analysis *a, long c)
{
    return json_from_states(a, class_members(a->classes, c), class_size(a->classes, c));
}

static json_t *classes_json(const analysis *a)
{
    json_t *list = json_array();
    for (long c = 0; c < a->classes->count; c++)
        json_array_append_new(list, json_pack("{so sb so?}", "states", json_from_class(a, c),
                                              "closed", a->classes->is_closed[c], "period",
                                              a->period[c] ? json_from_count(a->period[c]) : NULL));
    return list;
}

static json_t *laws_json(const analysis *a, const report_style *style)
{
    json_t *list = json_array();
    for (long k = 0; k < a->classes->closed_count; k++)
        json_array_append_new(list, json_pack("{so so}", "values",
                                              json_from_class(a, a->classes->closed[k]), "probs",
                                              json_from_vec(a->law[k], style)));
    return list;
}

static json_t *absorption_json(const analysis *a, const report_style *style)
{
    const absorption_facts *facts = &a->absorption;
    if (facts->count == 0)
        return NULL;
    return json_pack("{so so so sb}", "from", json_from_states(a, facts->from, facts->count),
                     "probabilities", json_from_mat(facts->probability, style), "steps",
                     json_from_vec(facts->steps, style), "complete",
                     facts->count == facts->transient);
}

static json_t *json_from_only_entry(const emc_vec *v, const report_style *style)
{
    return v ? json_from_number(v->entry, style) : NULL;
}

static json_t *labels_json(const analysis *a, const report_style *style)
{
    json_t *list = json_array();
    for (const label_facts *label = a->label; label < a->label + a->label_count; label++)
        json_array_append_new(list,
                              json_pack("{so so so? so?}", "name", json_from_text(label->name),
                                        "count", json_from_count(label->states), "probability",
                                        json_from_only_entry(label->probability, style), "steps",
                                        json_from_only_entry(label->steps, style)));
    return list;
}

static json_t *average_json(const moment_facts *m, const report_style *style)
{
    return json_pack("{so so so?}", "n", json_from_count(m->N), "variance",
                     json_from_number(m->average_variance, style), "ess",
                     m->autocorr ? json_from_number(m->ess, style) : NULL);
}

static json_t *moments_json(const moment_facts *m, const report_style *style)
{
    return json_pack("{so so so so? so so? so?}", "mean", json_from_number(m->mean, style),
                     "variance", json_from_number(m->variance, style), "autocov",
                     json_from_vec(m->autocov, style), "autocorr",
                     m->autocorr ? json_from_vec(m->autocorr, style) : NULL, "asymptotic_variance",
                     json_from_number(m->asymptotic_variance, style), "iat",
                     m->autocorr ? json_from_number(m->iat, style) : NULL, "average",
                     m->N ? average_json(m, style) : NULL);
}

static void set(json_t *object, const char *key, json_t *value_or_null)
{
    json_object_set_new(object, key, value_or_null ? value_or_null : json_null());
}

void report_analysis_json(text_buffer *out, const analysis *a, const report_style *style)
{
    const chain_classes *classes = a->classes;
    bool unique = classes->closed_count == 1;
    json_t *report = json_object();
    set(report, "file", json_from_text(a->file));
    set(report, "states", json_from_states(a, NULL, a->chain->size));
    set(report, "transitions", json_from_count(a->transitions));
    set(report, "irreducible", json_boolean(classes->count == 1));
    set(report, "period", unique ? json_from_count(a->period[classes->closed[0]]) : NULL);
    set(report, "reversible", classes->count == 1 ? json_boolean(a->reversible) : NULL);
    set(report, "classes", classes_json(a));
    set(report, "stationary", laws_json(a, style));
    set(report, "absorption", absorption_json(a, style));
    set(report, "labels", labels_json(a, style));
    set(report, "moments", a->moments.f ? moments_json(&a->moments, style) : NULL);
    text_take_json(out, report);
    text_add_char(out, '\n');
}
