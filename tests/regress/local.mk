unit_tests += \
  %D%/audit \
  %D%/compare \
  %D%/evidence
