ACLOCAL_AMFLAGS = -I build-aux/m4
# glibc and musl hide POSIX without the first macro, and macOS lgamma_r without the second.
# _XOPEN_SOURCE would hide more on macOS and the BSDs.
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests -D_DEFAULT_SOURCE -D_REENTRANT \
  -DCASES_DIR='"$(pkgdatadir)/cases"' -DTOP_SRCDIR='"$(abs_top_srcdir)"'
# Bounds on rounding errors count each operation, so clang must not fuse them, as gcc does not.
AM_CFLAGS = -std=c11 -ffp-contract=off -Wall -Wextra -Werror=implicit-function-declaration
src_cflags = $(AM_CFLAGS) -fvisibility=hidden -Wpedantic -Wshadow -Wstrict-prototypes \
  -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wwrite-strings $(WERROR)

# The mathematics is compiled once. The shared library exports its public part; the command and the
# tests, which use its inner headers too, link it in.
noinst_LTLIBRARIES = libmathematics.la libcommand.la
libmathematics_la_CFLAGS = $(src_cflags)
libcommand_la_CFLAGS = $(src_cflags)

lib_LTLIBRARIES = libexactmc.la
libexactmc_la_SOURCES =
libexactmc_la_LIBADD = libmathematics.la
libexactmc_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^emc_'

bin_PROGRAMS = exactmc
exactmc_SOURCES = src/cli/main.c
exactmc_CFLAGS = $(src_cflags)
exactmc_LDADD = libcommand.la libmathematics.la

include_HEADERS = src/exactmc.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = exactmc.pc
dist_man1_MANS = doc/exactmc.1
completiondir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/doc/exactmc.bash '$(DESTDIR)$(completiondir)/exactmc'

uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/exactmc'

EXTRA_DIST = README.md NEWS bootstrap doc src/python src/r $(script_tests) $(test_files)

# Tests

if HAVE_CHECK
check_LTLIBRARIES = libtests.la
check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(script_tests)
else
check-local:
	@echo 'The tests need Check: install the package check, and configure again.' >&2; exit 1
endif
LDADD = libtests.la libcommand.la libmathematics.la $(CHECK_LIBS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
AM_TESTS_ENVIRONMENT = export top_srcdir='$(abs_top_srcdir)' EXACTMC='$(abs_builddir)/exactmc' \
  PYTHONDONTWRITEBYTECODE=1 CC='$(CC)' TEST_CFLAGS='$(CPPFLAGS) $(CFLAGS) $(LDFLAGS)';

installcheck-local:
	top_srcdir='$(abs_top_srcdir)' EXACTMC='$(bindir)/exactmc' libdir='$(libdir)' \
	  $(SHELL) $(srcdir)/tests/install/installed.sh

check-peers: exactmc
	@$(AM_TESTS_ENVIRONMENT) for test in $(srcdir)/tests/peers/*.sh; do \
	  $(SHELL) $$test && echo "PASS: $$test" || exit 1; done

# The benchmark. BENCH takes the options of tests/bench/run.py, such as rows to run.

EXTRA_PROGRAMS = tests/bench/baseline/baseline tests/bench/calls tests/bench/empty \
  tests/bench/formula_baseline \
  tests/bench/measure
CLEANFILES = $(EXTRA_PROGRAMS)
tests_bench_baseline_baseline_LDADD =
tests_bench_calls_LDADD = libmathematics.la
tests_bench_empty_LDADD = $(libcommand_la_LIBADD)
tests_bench_formula_baseline_LDADD =
tests_bench_measure_LDADD =
# Neither the baseline nor the stopwatch should pay for loading libraries that it does not use.
tests_bench_baseline_baseline_LDFLAGS = -Wl,--as-needed
tests_bench_formula_baseline_LDFLAGS = -Wl,--as-needed
tests_bench_measure_LDFLAGS = -Wl,--as-needed

bench: exactmc $(EXTRA_PROGRAMS)
	python3 -B $(srcdir)/tests/bench/run.py --build . $(BENCH)

# These two make builds of their own, in coverage/ and fuzz/.

coverage fuzz:
	top_srcdir='$(abs_top_srcdir)' $(SHELL) $(srcdir)/tests/$@/run.sh

clean-local:
	rm -rf coverage fuzz

.PHONY: check-peers bench coverage fuzz

# Each folder lists its own files.

libmathematics_la_SOURCES =
libcommand_la_SOURCES =
libtests_la_SOURCES =
unit_tests =
script_tests =
test_files =

include cases/local.mk
include src/analysis/local.mk
include src/base/local.mk
include src/builtins/local.mk
include src/chain/local.mk
include src/cli/local.mk
include src/diagnostics/local.mk
include src/dist/local.mk
include src/estimate/local.mk
include src/exactmc/local.mk
include src/formats/local.mk
include src/formula/local.mk
include src/gaussian/local.mk
include src/label/local.mk
include src/lang/local.mk
include src/latent/local.mk
include src/linalg/local.mk
include src/number/local.mk
include src/prove/local.mk
include src/rational/local.mk
include src/regress/local.mk
include src/report/local.mk
include src/sampler/local.mk
include tests/local.mk
include tests/base/local.mk
include tests/bench/local.mk
include tests/builtins/local.mk
include tests/cases/local.mk
include tests/chain/local.mk
include tests/cli/local.mk
include tests/diagnostics/local.mk
include tests/dist/local.mk
include tests/doc/local.mk
include tests/estimate/local.mk
include tests/formats/local.mk
include tests/formula/local.mk
include tests/gaussian/local.mk
include tests/label/local.mk
include tests/lang/local.mk
include tests/latent/local.mk
include tests/library/local.mk
include tests/linalg/local.mk
include tests/number/local.mk
include tests/prove/local.mk
include tests/reference/local.mk
include tests/regress/local.mk
include tests/report/local.mk
include tests/sampler/local.mk
include tests/support/local.mk
