# What the test scripts share. Sourcing it moves to the project's root.
# shellcheck shell=bash
set -euo pipefail

# Tests run in several folders, so relative paths are fixed before leaving the caller's.
for name in NAVD_CORPUS NAVD_BIN CARGO_TARGET_DIR; do
  [[ ${!name:-/} == /* ]] || export "$name=$PWD/${!name}"
done
cd "$(dirname "${BASH_SOURCE[0]}")/.."
TARGET=${CARGO_TARGET_DIR:-$PWD/target}

# The exit status of a part that could not run.
SKIPPED=77

fail() {
  echo "error: $*" >&2
  exit 1
}

# skip REASON: ends this part without running it.
skip() {
  [[ ${NAVD_NO_SKIPS:-} != 1 ]] || fail "$*"
  echo "SKIPPED: $*" >&2
  exit "$SKIPPED"
}

# need PROGRAM HOW_TO_INSTALL: skips this part where the program is missing.
need() {
  command -v "$1" >/dev/null || skip "$1 is missing. To install it: $2"
}

need_rust() {
  command -v cargo >/dev/null || fail "cargo is missing. Install Rust from https://rustup.rs"
  command -v cc >/dev/null && command -v c++ >/dev/null || fail "A C or C++ compiler is missing. To install one: apt install build-essential"
}

# Sets NAVD_BIN. Building the tests too gives dependencies the features that `cargo test` does, so they compile once.
build_navd() {
  [[ -z ${NAVD_BIN:-} ]] || return 0
  need_rust
  cargo build --locked --workspace --bins --tests --examples
  export NAVD_BIN=$TARGET/debug/navd
}

# use_python REQUIREMENTS_FILE: puts first on PATH a virtual environment that has those packages.
use_python() {
  local venv=$TARGET/venv stamp
  need python3 "apt install python3 python3-venv"
  if [[ ! -x $venv/bin/pip ]]; then
    python3 -m venv "$venv" || skip "Python's venv module is missing. To install it: apt install python3-venv"
  fi
  stamp=$venv/installed-${1//\//-}
  if ! cmp -s "$1" "$stamp"; then
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$1"
    cp "$1" "$stamp"
  fi
  export PATH=$venv/bin:$PATH PYTHONDONTWRITEBYTECODE=1
}

# use_conda NAME PACKAGE...: puts last on PATH an environment with those packages. Fails without micromamba.
use_conda() {
  local prefix=$TARGET/$1
  if [[ ! -f $prefix/installed ]]; then
    command -v micromamba >/dev/null || return 1
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" || return 1
    touch "$prefix/installed"
  fi
  export PATH=$PATH:$prefix/bin
}

use_dotnet() {
  command -v dotnet >/dev/null && command -v mono >/dev/null && return
  use_conda dotnet dotnet-sdk=10.0 mono=6.12 || return 1
  export DOTNET_ROOT=$TARGET/dotnet/lib/dotnet PATH=$PATH:$TARGET/dotnet/lib/dotnet
}

use_compose() {
  docker compose version >/dev/null 2>&1 || command -v docker-compose >/dev/null || use_conda compose docker-compose
}

# use_node FOLDER: installs the packages in that folder's lock file.
use_node() {
  local stamp=$1/node_modules/.installed-lock
  need node "apt install nodejs npm"
  need npm "apt install npm"
  if ! cmp -s "$1/package-lock.json" "$stamp"; then
    (cd "$1" && npm ci --no-audit --no-fund --loglevel error)
    cp "$1/package-lock.json" "$stamp"
  fi
}
