unit_tests += \
  %D%/cramer

script_tests += \
  %D%/commands.sh \
  %D%/substitution.sh \
  %D%/verdicts.sh

test_files += \
  %D%/common.emc \
  %D%/false.emc \
  %D%/open.emc \
  %D%/running.py \
  %D%/substitution.py \
  %D%/texts.emc \
  %D%/true.emc \
  %D%/undefined.emc \
  %D%/verdicts.py
