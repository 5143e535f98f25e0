#!/bin/sh
# What `./run web` does: installs what is missing, builds the playground and the JavaScript module,
# and serves the playground.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)
# shellcheck source=.ci/common.sh
. "$root/.ci/common.sh"
# shellcheck source=lib/web/tools.sh
. "$root/lib/web/tools.sh"

usage='usage: ./run web [--build] [--port N]
Builds the playground in build/web and the JavaScript module in build/js. Then, unless --build is
given, serves the playground on localhost, by default on port 8064.'
port=8064
serves=true
while [ $# -gt 0 ]; do
    case $1 in
    --build) serves=false ;;
    --port)
        port=${2:-}
        case $port in '' | *[!0-9]*) die "--port needs a number" ;; esac
        shift
        ;;
    -h | --help) exec echo "$usage" ;;
    *) die "unexpected '$1'" "
$usage" ;;
    esac
    shift
done

install_web_tools
install_packages prod
build_wasm
build_site
build_module
if $serves; then
    compile_typescript tools/serve.ts
    exec node "$script" "$root/build/web" "$port"
fi
echo "The playground is in $root/build/web"
