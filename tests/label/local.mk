unit_tests += \
  %D%/label
