#!/usr/bin/env bash
# Runs WINDOWS_FRAGPLAY in place of fragplay. A window needs a Wine that knows no earlier display.
if [ -n "${DISPLAY:-}" ]; then
  wineserver --kill
  wineserver --wait
fi
exec wine "$WINDOWS_FRAGPLAY" "$@"
