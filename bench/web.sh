#!/bin/sh
# Builds the JavaScript module, and becomes the Node process that the benchmark's `web` rows time.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
# shellcheck source=.ci/common.sh
. "$root/.ci/common.sh"
# shellcheck source=lib/web/tools.sh
. "$root/lib/web/tools.sh"

install_web_tools
install_packages dev
build_wasm
build_module
compile_typescript tools/timed.ts
exec node "$script"
