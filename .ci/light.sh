#!/bin/sh
# The build without igraph and Expat plays every game, and refuses the rest by name.
# usage: light.sh BUILD
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
# shellcheck source=.ci/common.sh
. "$root/.ci/common.sh"

build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tool=$build/lib/cli/boardgraph
configure "$build" -Digraph=disabled -Dexpat=disabled -Dwerror=true -Doptimization=1 -Dlibdir=lib
quietly meson configure -Dtool=true "$build"
quietly ninja -C "$build" lib/cli/boardgraph
cd "$scratch"

for file in "$root"/topologies/games/*.bg; do
    quietly "$tool" perft "$(basename "$file" .bg)" 1
done
prints 8902 "$tool" perft chess 3
quietly "$tool" bench square --sizes 8 --repeat 1

# refuses NAME ARGUMENT...: the program must fail, and name the library that it lacks.
refuses() {
    lacking=$1
    shift
    ! "$tool" "$@" >printed 2>&1 || die "$* did not fail"
    prints "needs $lacking" cat printed
}

"$tool" export 'torus 3x3' >torus.graphml
printf 'a b\nb c\n' >path.edges
refuses Expat show torus.graphml
refuses igraph show path.edges
refuses igraph stats 'torus 3x3'

# The library alone is configured where pkg-config finds nothing, and its users need nothing else.
mkdir nothing
quietly env PKG_CONFIG_LIBDIR="$scratch/nothing" meson setup -Digraph=disabled -Dexpat=disabled \
    -Dtool=false alone "$root"
quietly meson configure -Dtool=false --prefix "$scratch/prefix" "$build"
quietly meson install -C "$build"
[ ! -e prefix/bin ] || die "the program was installed"
! readelf -d prefix/lib/libboardgraph.so | grep -E 'igraph|expat' || die "it needs those libraries"

cp "$root/docs/examples/first.c" .
export PKG_CONFIG_LIBDIR="$scratch/prefix/lib/pkgconfig"
# shellcheck disable=SC2046 # a list of words
gcc -static first.c $(pkg-config --static --cflags --libs boardgraph) -o from-archive
prints e2e4 ./from-archive
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(host C)
find_package(boardgraph 0.1 REQUIRED COMPONENTS static)
add_executable(first first.c)
target_link_libraries(first boardgraph::static)
END
quietly cmake -G Ninja -B with-cmake "-DCMAKE_PREFIX_PATH=$scratch/prefix"
quietly ninja -C with-cmake
prints e2e4 with-cmake/first
