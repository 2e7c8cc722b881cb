unit_tests += \
  %D%/average \
  %D%/combine \
  %D%/derivation \
  %D%/law \
  %D%/moments \
  %D%/pathwise \
  %D%/reals \
  %D%/termwise
