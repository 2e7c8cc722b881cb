libmathematics_la_SOURCES += \
  %D%/absorption.c \
  %D%/annotation.c \
  %D%/annotation.h \
  %D%/augment.c \
  %D%/balance.c \
  %D%/build.c \
  %D%/chain.c \
  %D%/chain.h \
  %D%/classes.c \
  %D%/compose.c \
  %D%/core.c \
  %D%/evolve.c \
  %D%/fill.c \
  %D%/fundamental.c \
  %D%/hitting.c \
  %D%/invariance.c \
  %D%/lump.c \
  %D%/mixing.c \
  %D%/parts.h \
  %D%/poisson.c \
  %D%/rate.c \
  %D%/rate.h \
  %D%/reverse.c \
  %D%/start.c \
  %D%/stationary.c \
  %D%/transient.c \
  %D%/transient.h
