# Sourced by the scripts that run Windows programs.

# usage: use_wine PREFIX
# From here on, Wine keeps its Windows in that folder, and stops with the script.
use_wine() {
  export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8
  export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=d # nothing is fetched, and the desktop's menus are left alone
  mkdir -p "$1"
  WINEPREFIX=$(realpath "$1")
  trap 'wineserver --kill || true' EXIT
  DISPLAY='' wineboot --init >/dev/null 2>&1
  wineserver --wait
}
