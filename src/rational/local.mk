libmathematics_la_SOURCES += \
  %D%/algebra.c \
  %D%/chain.c \
  %D%/dist.c
