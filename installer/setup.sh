# shellcheck shell=bash
# Shared by the scripts beside it: installs missing packages, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

command_line_packages=(
    g++ cmake ninja-build ccache mold python3
    libfmt-dev nlohmann-json3-dev libyaml-dev libyaml-cpp-dev libcurl4-openssl-dev libpugixml-dev libglpk-dev
    libcli11-dev libuv1-dev libssl-dev libuchardet-dev libutf8proc-dev libre2-dev libhowardhinnant-date-dev tzdata
)
build_packages=(
    "${command_line_packages[@]}"
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-inter fonts-dejavu-core
    librapidcheck-dev libbenchmark-dev openssl git
)

# Installs those of the named Debian packages that are missing. Without apt it names them, and goes on.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt. Install its equivalents of these Debian packages, if you have not: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Puts on the PATH the programs that Debian lacks, from conda-forge. Without micromamba it names them, and goes on.
install_programs() {
    local entry missing=() prefix=$root/build/programs
    export PATH=$PATH:$prefix/bin
    for entry in helm=kubernetes-helm kustomize=kustomize helmfile=helmfile actionlint=actionlint; do
        command -v "${entry%=*}" >/dev/null || missing+=("${entry#*=}")
    done
    ((${#missing[@]})) || return 0
    local verb=create
    [[ ! -d $prefix/conda-meta ]] || verb=install
    if command -v micromamba >/dev/null; then
        echo "Installing: ${missing[*]}" >&2
        micromamba "$verb" -y -q -p "$prefix" --override-channels -c conda-forge "${missing[@]}" >&2 && return
    fi
    echo "The tests that need these are skipped until you install them, or micromamba: ${missing[*]}" >&2
}

# Builds the named targets, or all, into build/.
build() {
    install_packages "${build_packages[@]}"
    [[ -f $root/build/build.ninja ]] || cmake -S "$root" --preset release >&2
    cmake --build "$root/build" ${1:+--target "$@"} >&2
}
