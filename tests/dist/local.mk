unit_tests += \
  %D%/dist \
  %D%/names
