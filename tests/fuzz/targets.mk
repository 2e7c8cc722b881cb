# Builds ./fuzzer in the working folder. run.sh gives top_srcdir, CPPFLAGS and LIBS.
FUZZ_CC ?= clang
flags = -std=c11 -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -MMD -MP \
  -I$(top_srcdir)/src -I$(top_srcdir)/tests -D_DEFAULT_SOURCE \
  -DPACKAGE_VERSION='"fuzz"' -DCASES_DIR='""' $(CPPFLAGS)
sources = $(filter-out $(top_srcdir)/src/cli/main.c, \
  $(shell find $(top_srcdir)/src -name "*.c")) \
  $(top_srcdir)/tests/support/fuzz.c $(top_srcdir)/tests/fuzz/main.c
objects = $(sources:$(top_srcdir)/%.c=%.o)

fuzzer: $(objects)
	$(FUZZ_CC) $(flags) -fsanitize=fuzzer -o $@ $(objects) $(LIBS)

$(objects): %.o: $(top_srcdir)/%.c
	@mkdir -p $(@D)
	$(FUZZ_CC) $(flags) -fsanitize=fuzzer-no-link -c -o $@ $<

-include $(objects:.o=.d)
