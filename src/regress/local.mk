libmathematics_la_SOURCES += \
  %D%/audit/audit.c \
  %D%/audit/audit.h \
  %D%/audit/columns.c \
  %D%/audit/columns.h \
  %D%/audit/contexts.c \
  %D%/audit/coordinates.c \
  %D%/audit/coordinates.h \
  %D%/audit/counts.c \
  %D%/audit/file.c \
  %D%/audit/history.h \
  %D%/audit/kernel.c \
  %D%/audit/kernel.h \
  %D%/audit/memory.h \
  %D%/audit/names.c \
  %D%/audit/names.h \
  %D%/audit/patterns.c \
  %D%/audit/repeats.c \
  %D%/audit/runs.c \
  %D%/audit/runs.h \
  %D%/audit/states.c \
  %D%/audit/states.h \
  %D%/audit/summary.c \
  %D%/compare.c \
  %D%/compare.h \
  %D%/compare_entry.c \
  %D%/compare_names.c \
  %D%/slips.c
