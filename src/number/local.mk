libmathematics_la_SOURCES += \
  %D%/decide.c \
  %D%/expression.c \
  %D%/functions.c \
  %D%/intern.c \
  %D%/packed.c \
  %D%/packed.h \
  %D%/real/balls.c \
  %D%/real/calcium.c \
  %D%/real/calcium.h \
  %D%/real/computation.c \
  %D%/real/computation.h \
  %D%/real/exact.c \
  %D%/real/exact.h \
  %D%/real/field.h \
  %D%/real/operation.c \
  %D%/real/operation.h \
  %D%/round.c \
  %D%/round.h \
  %D%/scalar.c \
  %D%/scalar.h \
  %D%/sum.c \
  %D%/sum.h \
  %D%/sum_code.c \
  %D%/sum_code.h \
  %D%/vector.c \
  %D%/vector.h \
  %D%/vector_arithmetic.c
