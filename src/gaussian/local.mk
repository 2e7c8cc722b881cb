libmathematics_la_SOURCES += \
  %D%/autoregression.c \
  %D%/average.c \
  %D%/chi_square.c \
  %D%/derivation.c \
  %D%/evolution.c \
  %D%/gibbs.c \
  %D%/gibbs.h \
  %D%/model.c \
  %D%/normal.c \
  %D%/normal.h \
  %D%/poisson.c \
  %D%/products.c \
  %D%/quadratic.c \
  %D%/rate.h \
  %D%/sample.c \
  %D%/sample.h \
  %D%/shrinkage.c \
  %D%/start.c \
  %D%/start.h \
  %D%/stein.c
