unit_tests += \
  %D%/arguments \
  %D%/fuzz \
  %D%/threads
