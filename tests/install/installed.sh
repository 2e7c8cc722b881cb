# What `make install` leaves works from any folder, with nothing of the build tree.
# $EXACTMC is the installed command, and $libdir the installed library's folder.
. "${top_srcdir:-.}/tests/cli/lib.sh"

run 0 check
has out ' passed, 0 failed'

nm --dynamic --defined-only "$libdir/libexactmc.so" | awk '{ print $3 }' | sort >exported
grep -ohE '\bemc_[a-z_0-9]+\(' "$top_srcdir"/src/exactmc/*.h | tr -d '(' | grep -v '_fn$' |
    sort -u >declared
diff declared exported || fail 'the library must export just what its headers declare'

PKG_CONFIG_PATH=$libdir/pkgconfig LD_LIBRARY_PATH=$libdir \
    python3 "$top_srcdir/tests/doc/examples.py" "$top_srcdir/doc/c-api.md"

${CC:-cc} -pthread "$top_srcdir/tests/library/embedding.c" -o embedding \
    $(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs exactmc)
LD_LIBRARY_PATH=$libdir ./embedding
