#!/bin/sh
# Fuzzes one reader under AddressSanitizer and UndefinedBehaviorSanitizer. Needs clang.
# Usage: tests/fuzz/run.sh TARGET [SECONDS [LIBFUZZER-OPTION...]]
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
BOARDGRAPH_BUILD=${BOARDGRAPH_BUILD:-$root/build-fuzz}
# shellcheck source=.ci/common.sh
. "$root/.ci/common.sh"

[ $# -ge 1 ] || die "usage: $0 TARGET [SECONDS [LIBFUZZER-OPTION...]]"
target=$1 seconds=${2:-600}
shift $(($# < 2 ? 1 : 2))

# Tracing comparisons would slow the building of tables many times over.
flags='-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -fno-sanitize-recover=all'
(CC=clang configure "$build" -Dtests=enabled -Ddebug=true -Doptimization=1 -Db_lundef=false \
    -Db_sanitize=address,undefined "-Dc_args=$flags")
quietly ninja -C "$build" tests/fuzz/fuzz lib/cli/boardgraph

work=$build/fuzzing
mkdir -p "$work/$target"
"$root/tests/fuzz/seeds.sh" "$target" "$work/$target" "$build/lib/cli/boardgraph"
# The words that the docs set in code are the fuzzer's dictionary.
# shellcheck disable=SC2016 # Markdown's quotes
grep -oh '`[^`]*`' "$root"/docs/*.md | LC_ALL=C grep -oE '[A-Za-z]{2,20}' | sort -u |
    sed 's/.*/"&"/' >"$work/words"

FUZZ_TARGET=$target exec "$build/tests/fuzz/fuzz" -max_total_time="$seconds" -timeout=60 \
    -dict="$work/words" -entropic_scale_per_exec_time=1 -print_final_stats=1 \
    -artifact_prefix="$work/$target-" "$@" "$work/$target"
