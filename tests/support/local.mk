libtests_la_SOURCES += \
  %D%/allocations.c \
  %D%/allocations.h \
  %D%/assertions.c \
  %D%/chains.c \
  %D%/chains.h \
  %D%/dists.c \
  %D%/dists.h \
  %D%/experiment.c \
  %D%/experiment.h \
  %D%/files.c \
  %D%/files.h \
  %D%/fuzz.c \
  %D%/fuzz.h \
  %D%/kernels.h \
  %D%/language.c \
  %D%/language.h \
  %D%/main.c \
  %D%/networks.c \
  %D%/networks.h \
  %D%/normals.c \
  %D%/normals.h \
  %D%/operators.c \
  %D%/operators.h \
  %D%/routes.c \
  %D%/routes.h \
  %D%/test.h \
  %D%/values.c
