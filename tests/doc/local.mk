script_tests += \
  %D%/examples.sh \
  %D%/links.sh

test_files += \
  %D%/examples.py \
  %D%/links.py \
  %D%/manual_page.py
