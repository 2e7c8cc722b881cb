tests_bench_baseline_baseline_SOURCES = \
  %D%/baseline/baseline.h \
  %D%/baseline/evolution.c \
  %D%/baseline/main.c \
  %D%/baseline/systems.c \
  %D%/baseline/variance.c

test_files += \
  %D%/builtins.txt \
  %D%/chains.py \
  %D%/clients.py \
  %D%/comparisons.py \
  %D%/floating.py \
  %D%/formulas.py \
  %D%/growth.py \
  %D%/harness.py \
  %D%/inputs.emc \
  %D%/packages.py \
  %D%/run.py \
  %D%/scipy_law.py \
  %D%/survey.py
