# Shared by the scripts beside it, which run from the project's root.

if ! uv --version >/dev/null 2>&1; then
  if [ ! -x .tools/uv/bin/uv ]; then
    python3 -m venv .tools/uv
    .tools/uv/bin/pip install --quiet uv
  fi
  PATH="$PWD/.tools/uv/bin:$PATH"
fi

apt_install() {
  command -v apt-get >/dev/null || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" apt-get install -qq --no-install-recommends "$@" fonts-dejavu-core fonts-liberation >/dev/null
}
