#!/bin/sh
# Writes the C source that builds every definition file into the library, and a dependency file
# that names the folders too, so that a new file is noticed.
# usage: embed.sh OUTPUT DEPFILE
set -eu
export LC_ALL=C
here=$(dirname "$0")

escape() { printf '%s' "$1" | sed 's/[ #]/\\&/g'; }

printf '%s:' "$(escape "$1")" >"$2"
{
    echo '#include "text/source.h"'
    for list in boards conditions games; do
        echo "const Builtin builtin_${list}[] = {"
        printf ' %s' "$(escape "$here/$list")" >>"$2"
        for file in "$here/$list"/*.bg; do
            [ ! -f "$file" ] || basename "$file" .bg
        done | sort | while read -r name; do
            printf ' %s' "$(escape "$here/$list/$name.bg")" >>"$2"
            echo "{\"$name\", (const unsigned char[]){"
            od -An -v -tu1 "$here/$list/$name.bg" | sed 's/[0-9][0-9]*/&,/g'
            echo '0}},'
        done
        echo '{0}};'
    done
} >"$1"
echo >>"$2"
