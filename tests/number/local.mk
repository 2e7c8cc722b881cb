unit_tests += \
  %D%/batch \
  %D%/fraction \
  %D%/real \
  %D%/vec
