libmathematics_la_SOURCES += \
  %D%/dist.c \
  %D%/dist.h \
  %D%/moments.c \
  %D%/named.c \
  %D%/probability.c \
  %D%/sorted.c
