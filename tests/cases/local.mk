script_tests += \
  %D%/can-fail.sh \
  %D%/models.sh \
  %D%/passes.sh \
  %D%/readme.sh

test_files += \
  %D%/index.py \
  %D%/library.py \
  %D%/models \
  %D%/mutants.py
