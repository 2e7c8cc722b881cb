unit_tests += \
  %D%/average \
  %D%/derivation \
  %D%/law \
  %D%/moments \
  %D%/pathwise \
  %D%/reals \
  %D%/termwise
