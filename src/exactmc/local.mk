pkginclude_HEADERS = \
  %D%/algebra.h \
  %D%/audit.h \
  %D%/chain.h \
  %D%/conditioning.h \
  %D%/context.h \
  %D%/ctmc.h \
  %D%/derivation.h \
  %D%/diagnostics.h \
  %D%/dist.h \
  %D%/estimator.h \
  %D%/fit.h \
  %D%/formats.h \
  %D%/gaussian.h \
  %D%/label.h \
  %D%/language.h \
  %D%/latent.h \
  %D%/moments.h \
  %D%/normal.h \
  %D%/number.h \
  %D%/passage.h \
  %D%/rate.h \
  %D%/regress.h \
  %D%/sample.h \
  %D%/sampler.h \
  %D%/stationary.h \
  %D%/types.h \
  %D%/vec.h
