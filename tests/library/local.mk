unit_tests += \
  %D%/arguments \
  %D%/fuzz \
  %D%/threads

script_tests += \
  %D%/embedding.sh

test_files += \
  %D%/embedding.c
