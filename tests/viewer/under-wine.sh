#!/usr/bin/env bash
# Runs WINDOWS_FRAGPLAY in place of fragplay. A window needs a Wine that knows no earlier display.
if [ -n "${DISPLAY:-}" ]; then
  wineserver --kill
  wineserver --wait
fi
# The tests give each run its own folders, and look into them, but Wine sets LOCALAPPDATA by itself.
for folder in "$XDG_CACHE_HOME"/fragplay/{index,thumbnails} "$XDG_STATE_HOME/fragplay/unsaved"; do
  for local_data in "$WINEPREFIX"/drive_c/users/*/AppData/Local; do
    mkdir -p "$folder" "$local_data/fragplay"
    rm -rf "$local_data/fragplay/${folder##*/}"
    ln -s "$folder" "$local_data/fragplay"
  done
done
exec wine "$WINDOWS_FRAGPLAY" "$@"
