libmathematics_la_SOURCES += \
  %D%/convergence.c \
  %D%/diagnostics.h \
  %D%/expected.c \
  %D%/quantiles.c \
  %D%/runs.c \
  %D%/runs.h \
  %D%/scores.c \
  %D%/scores.h \
  %D%/spectral.c \
  %D%/tilt.c \
  %D%/tilt.h \
  %D%/tolerance.c \
  %D%/truncation.c \
  %D%/windows.c \
  %D%/windows.h
