libmathematics_la_SOURCES += \
  %D%/audit.c \
  %D%/audit.h \
  %D%/audit_file.c \
  %D%/columns.c \
  %D%/columns.h \
  %D%/compare.c \
  %D%/compare.h \
  %D%/compare_entry.c \
  %D%/compare_names.c \
  %D%/coordinates.c \
  %D%/coordinates.h \
  %D%/evidence.c \
  %D%/patterns.c \
  %D%/slips.c
