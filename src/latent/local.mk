libmathematics_la_SOURCES += \
  %D%/average.c \
  %D%/average.h \
  %D%/chain.c \
  %D%/chain.h \
  %D%/derivation.c \
  %D%/law.c \
  %D%/law.h \
  %D%/mixture.c \
  %D%/mixture.h \
  %D%/model.c \
  %D%/moment.c \
  %D%/space.c \
  %D%/unit_interval.c \
  %D%/unit_interval.h
