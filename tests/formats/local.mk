unit_tests += \
  %D%/bulk \
  %D%/data \
  %D%/decimals \
  %D%/models \
  %D%/pasted \
  %D%/tables

test_files += \
  %D%/files
