unit_tests += \
  %D%/dist
