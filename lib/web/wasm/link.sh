#!/bin/sh
# Links the WebAssembly module, which exports the calls that a TypeScript file declares.
# Meson cannot do so itself, as it passes flags that wasm-ld lacks.
# usage: link.sh OUTPUT DECLARATIONS BRIDGE LIBRARY COMPILER...
set -eu
output=$1 declarations=$2 bridge=$3 library=$4
shift 4
names=$(sed -n 's/^  \([a-z_]*\)(.*/\1/p' "$declarations")
for name in $names; do
    set -- "$@" "-Wl,--export=$name"
done
# The stack comes first, so that an overflow traps and overwrites nothing.
exec "$@" -mexec-model=reactor -o "$output" "$bridge" "$library" \
    -Wl,--strip-all,--stack-first,-z,stack-size=8388608,--max-memory=2147483648
