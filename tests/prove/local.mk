
test_files += \
  %D%/common.emc \
  %D%/false.emc \
  %D%/true.emc \
  %D%/undefined.emc
