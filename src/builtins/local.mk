libmathematics_la_SOURCES += \
  %D%/algebra.c \
  %D%/chains.c \
  %D%/conditioning.c \
  %D%/diagnostics.c \
  %D%/distributions.c \
  %D%/embedding.c \
  %D%/estimator.c \
  %D%/estimator.h \
  %D%/families.c \
  %D%/files.c \
  %D%/gaussian.c \
  %D%/gaussian.h \
  %D%/lists.c \
  %D%/models.c \
  %D%/models.h \
  %D%/moments.c \
  %D%/normal.c \
  %D%/numbers.c \
  %D%/passage.c \
  %D%/reals.c \
  %D%/registry.c \
  %D%/registry.h \
  %D%/samplers.c \
  %D%/samplers.h \
  %D%/spectra.c \
  %D%/stationary.c
