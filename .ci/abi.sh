#!/bin/sh
# A program that was built against the release must run with today's library.
# usage: abi.sh FOLDER, where the two libraries are built
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
# shellcheck source=.ci/common.sh
. "$root/.ci/common.sh"

release=c868fcc
mkdir -p "$1"
cd "$1"
old=$PWD/$release

# build_library SOURCE FOLDER
build_library() {
    [ -f "$2/build.ninja" ] ||
        quietly env CC=gcc meson setup -Doptimization=0 -Ddebug=true -Dtests=disabled "$2" "$1"
    quietly meson compile -C "$2" boardgraph:shared_library
}

# Drops from abidiff's report what the header allows: new fields in place of `reserved` ones, and
# at the end of the structs that only the library makes. Any other line is a break.
drop_allowed_changes() {
    awk '
        /^$/ || / summary: / { next }
        /^.struct / { heading = $0; may_grow = /bg_(candidate|clause|explanation) /; next }
        /type size hasn.t changed/ || /there are data member changes/ { next }
        may_grow && /^  type size changed/ { next }
        /data member insertions?:/ { inserted = 1; next }
        inserted && /^    .*, at offset/ { next }
        { inserted = 0 }
        /data member deletions?:/ || /^    .int64_t reserved\[[0-9]+\]., at offset/ { next }
        /::reserved. changed/ { reserved = 1; next }
        reserved && /^(      |    and offset changed)/ { next }
        { reserved = 0; if (heading) print heading; heading = ""; print }'
}

# constants SOURCE: the values there of the release's constants, some of which abidiff cannot see.
constants() {
    {
        printf '#include <boardgraph.h>\n#include <stdio.h>\nint main(void) {\n'
        gcc -E "$old/lib/include/boardgraph.h" | grep -o '\<BG_[A-Z_]*' | sort -u |
            sed 's/.*/printf("& %d\\n", &);/'
        echo '}'
    } | gcc -I"$1/lib/include" -xc - -o constants
    ./constants
}

if [ ! -d "$old" ]; then
    git -C "$root" archive --prefix=$release/ $release >release.tar ||
        die "The ABI check needs a clone whose history has $release."
    tar -xf release.tar
fi
build_library "$old" old
build_library "$root" new

status=0
abidiff --fail-no-debug-info --leaf-changes-only --no-added-syms --drop-private-types \
    --headers-dir1 "$old/lib/include" --headers-dir2 "$root/lib/include" \
    old/lib/libboardgraph.so new/lib/libboardgraph.so >report || status=$?
# The status is 4 for changes that need a look, and any other but 0 for an error or a certain break.
[ $status = 0 ] || [ $status = 4 ] || die "$(cat report)"
drop_allowed_changes <report >breaks
[ ! -s breaks ] || die "The ABI differs from $release's:$(echo && cat breaks)"

constants "$old" >old-constants
constants "$root" >new-constants
diff old-constants new-constants || die "Constants differ from $release's."
