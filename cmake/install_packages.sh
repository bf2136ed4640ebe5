#!/usr/bin/env bash
# Installs what is missing of the given groups in packages.txt, with sudo unless run as root.
#
#   cmake/install_packages.sh build tests
set -euo pipefail

list=$(dirname "${BASH_SOURCE[0]}")/packages.txt

wanted=()
for group in "$@"; do
  mapfile -t names < <(awk -v group="$group" '$1 == group { for (i = 2; i <= NF; i++) print $i }' "$list")
  if ((${#names[@]} == 0)); then
    echo "There is no group '$group' in $list." >&2
    exit 2
  fi
  wanted+=("${names[@]}")
done

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. Going on as if you had the likes of: ${wanted[*]}" >&2
  exit 0
fi

missing=()
for name in "${wanted[@]}"; do
  if [[ $(dpkg-query --show --showformat '${db:Status-Abbrev}' "$name" 2>/dev/null) != *ii* ]]; then
    missing+=("$name")
  fi
done
((${#missing[@]} > 0)) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes -o DPkg::Lock::Timeout=120)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  apt=(sudo "${apt[@]}")
fi

echo "Installing ${missing[*]}" >&2
# One unreachable repository fails the update, though the packages may be in another.
"${apt[@]}" update >&2 || true
"${apt[@]}" install --no-install-recommends "${missing[@]}" >&2
