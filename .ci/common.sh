# What the scripts share: install what is missing, and build what is stale.
# The caller sets $root to the top of the tree. Only standard error is written to.
# shellcheck shell=sh

: "${root:?}"
build=${BOARDGRAPH_BUILD:-$root/build}
missing=

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$@"
    exit 2
}

# need_program COMMAND PACKAGE..., need_library MODULE PACKAGE: note the packages if it is absent.
need_program() {
    command -v "$1" >/dev/null || {
        shift
        missing="$missing $*"
    }
}

need_library() {
    pkg-config --exists "$1" 2>/dev/null || missing="$missing $2"
}

need_build_tools() {
    echo '#include <stdio.h>' | ${CC:-cc} -E - >/dev/null 2>&1 || missing="$missing gcc libc6-dev"
    need_program meson meson
    need_program ninja ninja-build
    need_program pkg-config pkg-config
    need_library igraph libigraph-dev
    need_library jansson libjansson-dev
    need_library expat libexpat1-dev
    need_library libedit libedit-dev
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Fails if the packages could not be installed.
install_missing() {
    [ -n "$missing" ] || return 0
    if command -v apt-get >/dev/null && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }; then
        say "Installing$missing"
        # One unreachable source need not stop the install.
        as_root apt-get update -qq >&2 </dev/null || true
        # shellcheck disable=SC2086 # a list of words
        if as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
            -o DPkg::Lock::Timeout=120 $missing >&2 </dev/null; then
            missing=
            return 0
        fi
    fi
    say "Please install these packages (the names are Debian's):$missing"
    return 1
}

# Shows a command's output only if it fails.
quietly() {
    output=$("$@" 2>&1 </dev/null) || die "$output"
}

# prints TEXT COMMAND...: the command must succeed, and its output must hold the text.
prints() {
    expected=$1
    shift
    printed=$("$@")
    printf '%s\n' "$printed" | grep -qF -- "$expected" || die "$* did not print '$expected'"
}

# configure FOLDER OPTION...: sets a build folder up, afresh if the options or its place changed.
configure() {
    folder=$1
    shift
    [ "$(cat "$folder/configured" 2>/dev/null)" != "$root $*" ] || return 0
    if [ -f "$folder/configured" ]; then
        rm -rf "$folder"
    elif [ -f "$folder/build.ninja" ]; then
        return 0 # set up by its owner, whose options stand
    fi
    say "Building in $folder"
    quietly meson setup "$@" "$folder" "$root"
    printf '%s\n' "$root $*" >"$folder/configured"
}

# build_targets TARGET...: brings them up to date in $build, one caller at a time.
build_targets() (
    if command -v flock >/dev/null; then
        exec 9<"$root/meson.build"
        flock 9
    fi
    if [ -z "${BOARDGRAPH_BUILD:-}" ] || [ ! -f "$build/build.ninja" ]; then
        configure "$build"
    fi
    quietly ninja -C "$build" "$@"
)
