unit_tests += \
  %D%/functions \
  %D%/gibbs \
  %D%/language \
  %D%/simulation
