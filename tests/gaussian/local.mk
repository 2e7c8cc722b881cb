unit_tests += \
  %D%/gibbs \
  %D%/language \
  %D%/simulation
