AC_PREREQ([2.69])
AC_INIT([exactmc], [0.1.0])
AC_CONFIG_SRCDIR([src/exactmc.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar no-define -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])

AC_CHECK_SIZEOF([long])
AS_IF([test "$ac_cv_sizeof_long" != 8], [AC_MSG_ERROR([exactmc needs a 64-bit long])])

dnl EMC_MISSING(WHAT, PACKAGE)
AC_DEFUN([EMC_MISSING],
  [AC_MSG_ERROR([$1 was not found. On Debian and Ubuntu, install the package $2.])])

dnl EMC_REQUIRE(WHAT, HEADER, FUNCTION, LIBRARY, PACKAGE)
AC_DEFUN([EMC_REQUIRE],
  [AC_CHECK_HEADER([$2], [], [EMC_MISSING([$1], [$5])])
   AC_SEARCH_LIBS([$3], [$4], [], [EMC_MISSING([$1], [$5])])])

AC_SEARCH_LIBS([log2], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])
EMC_REQUIRE([GMP], [gmp.h], [__gmpq_init], [gmp], [libgmp-dev])
EMC_REQUIRE([MPFR], [mpfr.h], [mpfr_init2], [mpfr], [libmpfr-dev])
EMC_REQUIRE([FLINT], [flint/fmpq.h], [fmpq_add], [flint], [libflint-dev])
dnl Arb is part of FLINT 3, and a library of its own beside FLINT 2.
AC_SEARCH_LIBS([arb_log], [flint-arb arb], [], [EMC_MISSING([Arb], [libflint-arb-dev])])
dnl So is Calcium.
AC_SEARCH_LIBS([ca_check_is_zero], [calcium], [], [EMC_MISSING([Calcium], [libcalcium-dev])])
EMC_REQUIRE([AMD], [suitesparse/amd.h], [amd_order], [amd], [libsuitesparse-dev])
EMC_REQUIRE([utf8proc], [utf8proc.h], [utf8proc_iterate], [utf8proc], [libutf8proc-dev])
EMC_REQUIRE([YAJL], [yajl/yajl_parse.h], [yajl_complete_parse], [yajl], [libyajl-dev])

dnl Only the command needs uthash, and only the tests need Check.
AC_CHECK_HEADER([uthash.h], [], [EMC_MISSING([uthash], [uthash-dev])])
m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([install the package pkg-config, then try again])])
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes],
  [AC_MSG_WARN([Check was not found: for "make check", install the package check])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings in src/ errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile exactmc.pc:src/exactmc.pc.in])
AC_OUTPUT
