#!/usr/bin/env bash
# The page of `tabiya play`: its format, types and lint, and whole games in Chromium and Firefox, and through nginx.
set -euo pipefail

export PATH=$PATH:/usr/sbin
missing=()
for program in chromium-headless-shell firefox-esr nginx npm openssl sqlite3; do
    command -v "$program" >/dev/null || missing+=("$program")
done
if ((${#missing[@]})); then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends fonts-dejavu-core "${missing[@]}"
fi

cd tests/browser
npm ci --no-audit --no-fund --loglevel=error
npm run --silent format -- --check
npm run --silent types
npm run --silent lint
npm test

# The full load, briefly. Speed depends on the machine, so here only a lost or refused move fails it.
node ../../tools/play-load.mjs --seconds 4 --stored 1000 --seekers 100 --limit-ms Infinity
