unit_tests += \
  %D%/audit \
  %D%/compare \
  %D%/evalue \
  %D%/independent \
  %D%/memory \
  %D%/normal \
  %D%/sweep
