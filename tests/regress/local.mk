unit_tests += \
  %D%/audit \
  %D%/evidence
