unit_tests += \
  %D%/kernels
script_tests += \
  %D%/definitions.sh
test_files += \
  %D%/definitions.emc
