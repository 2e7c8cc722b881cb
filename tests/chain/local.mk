unit_tests += \
  %D%/build \
  %D%/classes \
  %D%/compose \
  %D%/continuous \
  %D%/evolve \
  %D%/limits \
  %D%/passage \
  %D%/rate \
  %D%/stationary
