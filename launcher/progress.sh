# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
#
# What the launcher tells the user while it works.

say() {
  echo "$*" >&2
}

# show_progress WHAT PATTERN: reads a program's output, in which the first group of PATTERN is the
# percentage that is done. Work of under two seconds stays silent. After that, a terminal gets one
# line that counts down, and a log gets a line every half minute.
show_progress() {
  local start=$SECONDS since=$SECONDS percent=0 end=0 next=2 line left text status
  while status=0 && IFS= read -r -t 1 line || status=$? && ((status == 0 || status > 128)); do
    if [[ $line =~ $2 ]] && ((BASH_REMATCH[1] != percent)); then
      # A percentage that falls has begun a new stage, as when apt has downloaded and installs.
      ((BASH_REMATCH[1] > percent)) || since=$SECONDS
      percent=${BASH_REMATCH[1]}
      end=$((percent > 0 && SECONDS - since >= 4 ? since + (SECONDS - since) * 100 / percent : 0))
    fi
    ((SECONDS - start >= next)) || continue
    left=$((end > SECONDS ? (end - SECONDS + 4) / 5 * 5 : 5))
    text="$1: $((SECONDS - start)) s so far"
    ((end == 0)) || text+=", about $left s left"
    if [[ -t 2 ]]; then
      printf '\r%s\033[K' "$text" >&2
      next=$((SECONDS - start + 1))
    else
      say "$text"
      next=$((next + 30))
    fi
  done
  [[ ! -t 2 ]] || ((next == 2)) || printf '\r\033[K' >&2
}
