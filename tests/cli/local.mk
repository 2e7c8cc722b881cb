unit_tests += \
  %D%/host

script_tests += \
  %D%/analyze.sh \
  %D%/audit.sh \
  %D%/audit_layouts.sh \
  %D%/audit_samplers.sh \
  %D%/audit_reals.sh \
  %D%/careless.sh \
  %D%/check-formats.sh \
  %D%/check.sh \
  %D%/compare.sh \
  %D%/compare_estimates.sh \
  %D%/conditioning.sh \
  %D%/digits.sh \
  %D%/eval.sh \
  %D%/explain.sh \
  %D%/help.sh \
  %D%/import.sh \
  %D%/latents.sh \
  %D%/large.sh \
  %D%/limits.sh \
  %D%/models.sh \
  %D%/moments.sh \
  %D%/options.sh \
  %D%/output.sh \
  %D%/plot.sh \
  %D%/reals.sh \
  %D%/seeds.sh \
  %D%/serve.sh \
  %D%/spectra.sh \
  %D%/stored.sh \
  %D%/streams.sh \
  %D%/table_print.sh \
  %D%/table.sh

test_files += \
  %D%/careless \
  %D%/continuous.emc \
  %D%/fitting.emc \
  %D%/digits.emc \
  %D%/lib.sh \
  %D%/large.emc \
  %D%/model_parameters.emc \
  %D%/passage.emc \
  %D%/reals.emc \
  %D%/spectra.emc
