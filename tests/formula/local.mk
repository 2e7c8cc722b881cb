unit_tests += \
  %D%/polynomials
