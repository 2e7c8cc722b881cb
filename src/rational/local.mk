libmathematics_la_SOURCES += \
  %D%/algebra.c \
  %D%/chain.c \
  %D%/ctmc.c \
  %D%/derivation.c \
  %D%/diagnostics.c \
  %D%/dist.c \
  %D%/estimate.c \
  %D%/gaussian.c \
  %D%/latent.c
