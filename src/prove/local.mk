libmathematics_la_SOURCES += \
  %D%/binding.c \
  %D%/binding.h \
  %D%/cases.c \
  %D%/cases.h \
  %D%/cells.c \
  %D%/cells.h \
  %D%/changes.c \
  %D%/changes.h \
  %D%/condition.c \
  %D%/divide.c \
  %D%/divide.h \
  %D%/eliminate.c \
  %D%/exploration.h \
  %D%/identity.c \
  %D%/induction.c \
  %D%/limit.c \
  %D%/range.c \
  %D%/range.h \
  %D%/region.c \
  %D%/region.h \
  %D%/runs.c \
  %D%/search.c \
  %D%/search.h \
  %D%/signs.c \
  %D%/sum.c \
  %D%/z3.c
