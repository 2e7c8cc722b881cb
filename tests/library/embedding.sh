# The language through the public header and the shared library, before they are installed.
. "${top_srcdir:-.}/tests/cli/lib.sh"

libraries=$(dirname "$EXACTMC")/.libs
mkdir include
cp -R "$top_srcdir/src/exactmc.h" "$top_srcdir/src/exactmc" include
chmod -R u+w include
${CC:-cc} ${TEST_CFLAGS:-} -Iinclude -pthread "$top_srcdir/tests/library/embedding.c" -o embedding \
    -L"$libraries" -Wl,-rpath,"$libraries" -lexactmc -lgmp
./embedding
