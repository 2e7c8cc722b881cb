unit_tests += \
  %D%/context \
  %D%/graph \
  %D%/parallel
