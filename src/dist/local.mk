libmathematics_la_SOURCES += \
  %D%/dist.c \
  %D%/dist.h \
  %D%/moments.c \
  %D%/named.c \
  %D%/names.c \
  %D%/names.h \
  %D%/probability.c \
  %D%/sorted.c
