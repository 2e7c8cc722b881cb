script_tests += \
  %D%/can-fail.sh \
  %D%/passes.sh \
  %D%/readme.sh

test_files += \
  %D%/index.py \
  %D%/library.py \
  %D%/mutants.py
