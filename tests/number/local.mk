unit_tests += \
  %D%/batch \
  %D%/fraction \
  %D%/vec
