libmathematics_la_SOURCES += \
  %D%/family.c \
  %D%/family.h \
  %D%/gibbs.c \
  %D%/metropolis.c \
  %D%/random_family.c \
  %D%/scan.c \
  %D%/scan.h \
  %D%/simulate.c
