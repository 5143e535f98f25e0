# What the scripts that use Python share. Source common.sh first.
# shellcheck shell=sh

: "${root:?}"
# By default the system's, because that is the one which Debian's packages serve.
python=${PYTHON:-$(command -v /usr/bin/python3 || echo python3)}
python_tools=$root/build-python-tools

# need_module MODULE PACKAGE: notes the package if the module is absent.
need_module() {
    "$python" -c "import importlib.util as u, sys; sys.exit(not u.find_spec('$1'))" 2>/dev/null ||
        missing="$missing $2"
}

need_python_headers() {
    "$python" -c 'import os, sys, sysconfig
sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' 2>/dev/null ||
        missing="$missing python3-dev"
}

# install_tool NAME: puts a package that Debian lacks into $python_tools/NAME.
install_tool() {
    [ ! -d "$python_tools/$1" ] || return 0
    say "Installing $1 in $python_tools"
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --no-deps -p "$python_tools/$1" -c conda-forge "$1"
    else
        "$python" -m pip install --quiet --no-deps --target "$python_tools/$1" "$1"
    fi >&2 </dev/null || {
        rm -rf "${python_tools:?}/$1"
        return 1
    }
}
