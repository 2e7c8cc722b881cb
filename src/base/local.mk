libmathematics_la_SOURCES += \
  %D%/context.c \
  %D%/context.h \
  %D%/costs.h \
  %D%/cpu.c \
  %D%/cpu.h \
  %D%/graph.c \
  %D%/graph.h \
  %D%/memory.c \
  %D%/memory.h \
  %D%/nmod.h \
  %D%/parallel.c \
  %D%/parallel.h \
  %D%/process.c \
  %D%/process.h \
  %D%/random.c \
  %D%/random.h \
  %D%/sort.c \
  %D%/sort.h \
  %D%/status.h \
  %D%/text.c \
  %D%/text.h \
  %D%/utf8.c \
  %D%/utf8.h
