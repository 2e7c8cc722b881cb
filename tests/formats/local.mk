unit_tests += \
  %D%/binary \
  %D%/bulk \
  %D%/data \
  %D%/decimals \
  %D%/models \
  %D%/networks \
  %D%/pasted \
  %D%/paths \
  %D%/rates \
  %D%/tables

script_tests += \
  %D%/printed.sh

test_files += \
  %D%/files
