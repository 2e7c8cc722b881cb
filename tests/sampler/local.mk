unit_tests += \
  %D%/family \
  %D%/gibbs \
  %D%/metropolis \
  %D%/simulate
