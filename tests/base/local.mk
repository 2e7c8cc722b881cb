unit_tests += \
  %D%/batch \
  %D%/context \
  %D%/graph \
  %D%/label \
  %D%/number \
  %D%/vec
