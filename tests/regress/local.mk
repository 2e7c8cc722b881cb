unit_tests += \
  %D%/audit \
  %D%/compare \
  %D%/evalue \
  %D%/memory
