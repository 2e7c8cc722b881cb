unit_tests += \
  %D%/language \
  %D%/routes
