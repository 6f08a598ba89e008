# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # the launcher sets root, build and purposes
#
# Installs what packages.txt names, as far as apt can. CMake then decides whether that is enough.

missing=()
# The packages that an earlier build did without. They are not asked for again.
spared=$build/spared-packages.txt

# The packages whose purpose matches a pattern.
packages_for() {
  awk -v purpose="^($1)\$" '/^[a-z]/ && $2 ~ purpose && !seen[$1]++ { print $1 }' "$root/packages.txt"
}

# Sets `missing` to the packages for the launcher's `purposes` that are neither installed nor spared.
find_missing() {
  local packages
  mapfile -t packages < <(packages_for "$purposes")
  mapfile -t missing < <(packages_for "$purposes" | grep -vxFf <(
    dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${packages[@]}" 2>/dev/null | sed -n 's/^installed //p' || true
    cat "$spared" 2>/dev/null
  ))
}

# Whether the user has an ns-3 that is not apt's, given the CMake settings.
has_own_ns3() {
  local prefix prefixes
  [[ -z ${ns3_DIR:-}${ns3_ROOT:-} && ! $* =~ -Dns3_(DIR|ROOT) ]] || return 0
  IFS=':;' read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}:/usr/local:$(printf '%s\n' "$@" | sed -n 's/^-DCMAKE_PREFIX_PATH[:A-Z]*=//p')"
  for prefix in "${prefixes[@]}"; do
    [[ -z $prefix || $prefix -ef /usr ]] || ! compgen -G "$prefix/lib*/cmake/ns3/ns3Config.cmake" >/dev/null || return 0
  done
  return 1
}

# Those of the given packages that apt has. One that it lacks would stop it from installing any.
offered() {
  LC_ALL=C apt-cache policy "$@" | awk -F '[: ]+' '/^[^ ]/ { name = $1 } /^ *Candidate: [0-9]/ { print name }'
}

without_ns3() {
  printf '%s\n' "$@" | grep -vxFf <(packages_for ns-3)
}

may_use_sudo() {
  local answer
  command -v sudo >/dev/null && [[ -t 0 ]] && read -rp "Install them with sudo apt-get? [y/N] " answer &&
    [[ $answer == [yY]* ]] && sudo true
}

# The arguments are the CMake settings.
install_missing() {
  ((${#missing[@]})) && command -v apt-get >/dev/null || return 0
  local packages=("${missing[@]}") log=$build/apt.log ns3
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  ! has_own_ns3 "$@" || mapfile -t packages < <(without_ns3 "${packages[@]}")
  ((${#packages[@]})) || return 0

  say "wsn-ids needs these packages: ${packages[*]}"
  if ((EUID != 0)); then
    may_use_sudo || { say "Nothing was installed. To install them, run: sudo apt-get install ${packages[*]}" && return; }
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" update </dev/null >"$log" 2>&1 || true # one stale source need not stop the install
  ns3=$(LC_ALL=C apt-cache policy libns3-dev | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
  dpkg --compare-versions "$ns3" ge 3.37 || mapfile -t packages < <(without_ns3 "${packages[@]}")
  ((${#packages[@]} == 0)) || mapfile -t packages < <(offered "${packages[@]}")
  "${apt[@]}" -o APT::Status-Fd=1 install --no-remove --no-install-recommends "${packages[@]}" </dev/null 2>&1 |
    tee -a "$log" | show_progress "Installing them" '^[dp][lm]status:.*:([0-9]+)\.[0-9]+:' || true
  find_missing
  ((${#missing[@]} == 0)) || has_own_ns3 "$@" || say "apt could not install ${missing[*]}. Its log is $log"
}

do_without_missing() {
  ((${#missing[@]} == 0)) || printf '%s\n' "${missing[@]}" >>"$spared"
}

# LightGBM is not in Debian, and is the one optional part. A failure is not tried again at every start.
install_lightgbm() {
  local conda
  [[ -e $build/lightgbm || -e $build/lightgbm.log ]] && return 0
  conda=$(command -v micromamba mamba conda | head -n 1) || true
  [[ -n $conda ]] || return 0
  say "Installing LightGBM from conda-forge into $build/lightgbm"
  "$conda" create -y -p "$build/lightgbm" --override-channels -c conda-forge 'liblightgbm=*=cpu*' \
    </dev/null >"$build/lightgbm.log" 2>&1 || {
    rm -rf "$build/lightgbm"
    say "That failed, so the model lightgbm is left out. To try again, delete $build/lightgbm.log"
  }
}
