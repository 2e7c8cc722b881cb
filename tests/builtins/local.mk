unit_tests += \
  %D%/careless \
  %D%/chains \
  %D%/digits \
  %D%/domains
