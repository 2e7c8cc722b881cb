libmathematics_la_SOURCES += \
  %D%/analysis.c \
  %D%/analysis.h \
  %D%/continuous.c
