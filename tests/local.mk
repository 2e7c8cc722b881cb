test_files += \
  %D%/clients \
  %D%/coverage \
  %D%/fuzz \
  %D%/install \
  %D%/peers \
  %D%/stored
