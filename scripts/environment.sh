# Sourced by the other scripts: builds the virtual environment if it is missing or out of date.
# PYTHON picks the interpreter (3.11 to 3.13) and VENV the folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${VENV:-$root/.venv}

if [ -z "${GRAPHBENCH_DATA:-}" ] && [ -d "$root/../shared/data" ]; then
  GRAPHBENCH_DATA=$(cd "$root/../shared/data" && pwd)
  export GRAPHBENCH_DATA
fi

# install NAME [EXTRAS]: installs the checkout at the tested versions, once for each NAME.
install() {
  local stamp=$venv/.installed-$1 wanted
  # As pip does for a wheel. Where Python may not write bytecode, every start would compile it.
  "${PYTHON:-python3}" -m compileall -q "$root/graphbench" >&2
  wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  echo "Setting up $venv" >&2
  [ -x "$venv/bin/pip" ] || "${PYTHON:-python3}" -m venv "$venv"
  "$venv/bin/python" -m pip install --quiet --constraint "$root/constraints.txt" \
    --editable "$root${2:+[$2]}" >&2
  echo "$wanted" >"$stamp"
}
