libmathematics_la_SOURCES += \
  %D%/chain.c \
  %D%/dist.c
