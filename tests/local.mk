test_files += \
  %D%/coverage \
  %D%/fuzz \
  %D%/install \
  %D%/peers \
  %D%/stored
