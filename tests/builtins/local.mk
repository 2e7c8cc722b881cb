unit_tests += \
  %D%/careless \
  %D%/chains \
  %D%/domains
