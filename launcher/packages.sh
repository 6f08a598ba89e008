# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # the launcher sets root, build and purposes
#
# Installs what packages.txt names, as far as apt can. CMake then decides whether that is enough.

missing=()
forgone=()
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

# Takes ns-3's packages out of `missing`.
forgo_ns3() {
  mapfile -t forgone < <(packages_for ns-3)
  mapfile -t missing < <(printf '%s\n' "${missing[@]}" | grep -vxFf <(packages_for ns-3) | grep .)
}

forgo_ns3_if_old() {
  local version
  version=$(LC_ALL=C apt-cache policy libns3-dev | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
  [[ -n $version && " ${missing[*]} " == *" libns3-dev "* ]] && dpkg --compare-versions "$version" lt 3.37 || return 0
  say "This system's ns-3 is $version, which is too old to build against. See doc/guides/install.md for contrib/."
  forgo_ns3
}

# The arguments are the CMake settings. Sets `forgone` to what there is no point in offering again.
install_missing() {
  ((${#missing[@]})) || return 0
  ! has_own_ns3 "$@" || forgo_ns3
  command -v apt-get >/dev/null || return 0
  forgo_ns3_if_old
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  local log=$build/apt.log available=() answer=no updated=1
  say "wsn-ids needs these packages: ${missing[*]}"
  if ((EUID != 0)); then
    [[ ! -t 0 ]] || ! command -v sudo >/dev/null || read -rp "Install them with sudo apt-get? [y/N] " answer || true
    if [[ $answer != [yY]* ]] || ! sudo true; then
      say "Nothing was installed. To install them, run: sudo apt-get install ${missing[*]}"
      [[ ! -t 0 ]] || forgone+=("${missing[@]}")
      return 0
    fi
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" --error-on=any update </dev/null >"$log" 2>&1 || updated=0 # one stale source need not stop the install
  forgo_ns3_if_old
  ((${#missing[@]})) || return 0
  mapfile -t available < <(offered "${missing[@]}")
  if "${apt[@]}" -o APT::Status-Fd=1 install --no-remove --no-install-recommends "${available[@]}" </dev/null 2>&1 |
    tee -a "$log" | show_progress "Installing them" read_apt_line; then
    mapfile -t missing < <(printf '%s\n' "${missing[@]}" | grep -vxFf <(printf '%s\n' "${available[@]}"))
    ((!updated)) || forgone+=("${missing[@]}")
  fi
  ((${#missing[@]} == 0)) || say "apt could not install ${missing[*]}. Its log is $log"
}

# After a build that has succeeded without them.
spare_forgone() {
  ((${#forgone[@]})) || return 0
  printf '%s\n' "${forgone[@]}" >>"$spared"
  say "The build did without some of apt's packages. To be offered them again, delete $spared"
}

# LightGBM is not in Debian, and is the one optional part. A failure is not tried again at every start.
install_lightgbm() {
  local conda folder=$build/lightgbm
  [[ -e $folder.log || -e $folder/lib/lib_lightgbm.so && ! -e $folder.part ]] && return 0
  conda=$(command -v micromamba mamba conda | head -n 1) || true
  [[ -n $conda ]] || return 0
  say "Installing LightGBM from conda-forge into $folder"
  rm -rf "$folder" # what an interrupted attempt left
  "$conda" create -y -p "$folder" --override-channels -c conda-forge 'liblightgbm=*=cpu*' </dev/null >"$folder.part" 2>&1 || {
    rm -rf "$folder"
    say "That failed, so the model lightgbm is left out. To try again, delete $folder.log"
  }
  mv "$folder.part" "$folder.log"
}
