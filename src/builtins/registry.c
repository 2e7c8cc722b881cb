/* The list of topics. Each is defined in the file of its name. */
#include "builtins/registry.h"

extern const builtin_topic numbers_topic, reals_topic, lists_topic, algebra_topic,
    distributions_topic, chains_topic, stationary_topic, spectra_topic, passage_topic, order_topic,
    continuous_topic, continuous_times_topic, fitting_topic, files_topic, moments_topic,
    estimator_topic, conditioning_topic, samplers_topic, families_topic, parameters_topic,
    normal_topic, gaussian_topic, latent_laws_topic, mixtures_topic, latent_chains_topic,
    diagnostics_topic;

const builtin_topic *const builtin_topics[] = {
    &numbers_topic,
    &reals_topic,
    &lists_topic,
    &order_topic,
    &algebra_topic,
    &distributions_topic,
    &chains_topic,
    &stationary_topic,
    &spectra_topic,
    &passage_topic,
    &fitting_topic,
    &files_topic,
    &moments_topic,
    &estimator_topic,
    &conditioning_topic,
    &samplers_topic,
    &families_topic,
    &parameters_topic,
    &normal_topic,
    &gaussian_topic,
    &latent_laws_topic,
    &mixtures_topic,
    &latent_chains_topic,
    &continuous_topic,
    &continuous_times_topic,
    &diagnostics_topic,
    NULL,
};
