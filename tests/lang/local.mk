unit_tests += \
  %D%/arithmetic \
  %D%/examples \
  %D%/functions \
  %D%/limits \
  %D%/operators \
  %D%/programs \
  %D%/statements \
  %D%/syntax

test_files += \
  %D%/files
