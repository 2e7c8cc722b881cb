libtests_la_SOURCES += \
  %D%/chains.c \
  %D%/chains.h \
  %D%/elimination.c \
  %D%/elimination.h \
  %D%/gaussian.c \
  %D%/gaussian.h \
  %D%/paths.c \
  %D%/paths.h \
  %D%/powers.c \
  %D%/powers.h
