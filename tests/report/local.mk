unit_tests += \
  %D%/number \
  %D%/scale \
  %D%/style \
  %D%/table
