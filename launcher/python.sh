# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2034 # the launcher reads what this sets
#
# Chooses the Python that the package wsn_ids is built for.

# python_has PYTHON MODULE...
python_has() {
  "$1" -c 'import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))' "${@:2}" 2>/dev/null
}

# Sets `python` to WSN_IDS_PYTHON, or to the python3 on PATH if that has pandas or belongs to an
# active environment. Otherwise it is Debian's, and `purposes` gains what apt must add to that.
choose_python() {
  python=${WSN_IDS_PYTHON:-python3}
  [[ -n ${WSN_IDS_PYTHON:-}${VIRTUAL_ENV:-} || ${CONDA_DEFAULT_ENV:-base} != base ]] ||
    python_has python3 pandas || python=/usr/bin/python3
  python=$("$python" -c 'import sys; print(sys.executable)' 2>/dev/null || echo "$python")
  if [[ $python == /usr/bin/python3 || $python -ef /usr/bin/python3 ]]; then
    purposes+='|python|pybind11'
  elif ! python_has "$python" pybind11; then
    purposes+='|pybind11'
  fi
}
