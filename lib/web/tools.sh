# What the playground's scripts share: the tools, the WebAssembly module and the site.
# The caller sets $root, and has read .ci/common.sh.
# shellcheck shell=sh

: "${root:?}"
export BOARDGRAPH_ROOT="$root"
web=$root/lib/web
wasm_build=$root/build-wasm
wasm=$wasm_build/lib/web/wasm/boardgraph.wasm
# Debian's clang knows where wasi-libc is. Elsewhere, name wasi-sdk's clang.
wasm_cc=${BOARDGRAPH_WASM_CC:-clang}

links_wasm() {
    echo 'int main(void) { return 0; }' |
        "$wasm_cc" --target=wasm32-wasi -xc - -o "$wasm_build.probe" 2>/dev/null &&
        rm "$wasm_build.probe"
}

install_web_tools() {
    echo '#include <stdio.h>' | ${CC:-cc} -E - >/dev/null 2>&1 || missing="$missing gcc libc6-dev"
    need_program meson meson
    need_program ninja ninja-build
    need_program node nodejs
    need_program npm npm
    need_program "$wasm_cc" clang
    install_missing || exit 2
    if ! links_wasm || ! [ -x "$("$wasm_cc" -print-prog-name=llvm-ar)" ]; then
        version=$("$wasm_cc" -dumpversion | cut -d. -f1)
        missing=" lld-$version llvm-$version wasi-libc libclang-rt-$version-dev-wasm32"
        install_missing || exit 2
    fi
}

# install_packages prod|dev: npm's, unless they are there. Only checks and timing need those of `dev`.
install_packages() {
    stamp=$web/node_modules/installed
    lock=$(cksum <"$web/package-lock.json")
    case $(cat "$stamp" 2>/dev/null) in "$lock dev" | "$lock $1") return 0 ;; esac
    say "Installing npm's packages in $web"
    (cd "$web" && quietly npm ci --ignore-scripts --no-audit --no-fund --omit=dev --include="$1")
    printf '%s\n' "$lock $1" >"$stamp"
}

build_wasm() {
    mkdir -p "$wasm_build"
    compiler="['$wasm_cc', '--target=wasm32-wasi']"
    ! command -v ccache >/dev/null || compiler="['ccache'] + $compiler"
    if [ "$(cat "$wasm_build/configured" 2>/dev/null)" != "$root $compiler" ]; then
        say "Building in $wasm_build"
        rm -rf "$wasm_build"
        mkdir "$wasm_build"
        printf "[binaries]\nc = %s\nar = '%s'\n" "$compiler" \
            "$("$wasm_cc" -print-prog-name=llvm-ar)" >"$wasm_build/compiler.ini"
        quietly meson setup --cross-file "$web/wasm/wasi.ini" \
            --cross-file "$wasm_build/compiler.ini" "$wasm_build" "$root"
        printf '%s\n' "$root $compiler" >"$wasm_build/configured"
    fi
    quietly ninja -C "$wasm_build" lib/web/wasm/boardgraph.wasm
}

# compile_typescript FILE: writes it without types, which Node before 22 cannot read, to $script.
compile_typescript() {
    script=$web/node_modules/.cache/$(basename "$1" .ts).js
    quietly "$web/node_modules/.bin/esbuild" "$web/$1" --bundle --packages=external \
        --platform=node --format=esm --sourcemap=inline --outfile="$script"
}

build_site() {
    compile_typescript tools/site.ts
    node "$script" "$wasm" "$root/build/web"
}

build_module() {
    compile_typescript tools/module.ts
    node "$script" "$wasm" "$root/build/js"
}
