# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
#
# What the launcher tells the user while it works.

say() {
  echo "$*" >&2
}

# These set `reached` to the percentage that is done, if the line tells it.
read_apt_line() {
  [[ ! $1 =~ ^[dp][lm]status:.*:([0-9]+)\.[0-9]+: ]] || reached=${BASH_REMATCH[1]}
}

read_build_line() {
  if [[ $1 =~ ^\[([0-9]+)\ ([0-9]+)\ ([0-9]+)\]\ Building ]]; then
    # Ninja's steps: started, finished and all. A running one is half done, and the last two only link.
    reached=$(((BASH_REMATCH[1] + BASH_REMATCH[2]) * 50 / (BASH_REMATCH[3] > 2 ? BASH_REMATCH[3] - 2 : 1)))
  elif [[ $1 =~ ^\[\ *([0-9]+)%\]\ Building ]]; then # Make's
    reached=${BASH_REMATCH[1]}
  fi
}

# show_progress WHAT READER: follows a program's output with one of those functions. Work of under
# two seconds stays silent. After that, a terminal gets one line that counts down, and a log gets a
# line every half minute.
show_progress() {
  local start=$SECONDS since=$SECONDS percent=0 reached=0 end=0 next=2 line left text status
  while status=0 && IFS= read -r -t 1 line || status=$? && ((status == 0 || status > 128)); do
    "$2" "$line"
    if ((reached != percent)); then
      # A percentage that falls has begun a new stage, as when apt has downloaded and installs.
      ((reached > percent)) || since=$SECONDS
      percent=$reached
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
