libmathematics_la_SOURCES += \
  %D%/arithmetic.c \
  %D%/derivative.c \
  %D%/formula.c \
  %D%/formula.h \
  %D%/functions.c \
  %D%/functions.h \
  %D%/names.c \
  %D%/names.h \
  %D%/parts.c \
  %D%/powers.c \
  %D%/remainder.c \
  %D%/ring.c \
  %D%/ring.h \
  %D%/sequence.c \
  %D%/sequence.h \
  %D%/substitute.c \
  %D%/substitute.h \
  %D%/write.c
