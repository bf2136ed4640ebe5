#!/usr/bin/env bash
# Installs what is missing of the given groups in packages.txt, with sudo unless run as root.
# Debian starts and enables the services in a new package, such as nginx. This script does neither.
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

as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo "${as_root[@]}")
fi
apt=("${as_root[@]}" apt-get --quiet --yes -o DPkg::Lock::Timeout=120)

installed_packages() {
  dpkg-query --show --showformat '${db:Status-Abbrev}${Package}\n' | sed -n 's/^ii *//p' | sort
}

# Packages ask this file before they start a service, and 101 means no. A machine's own file stays.
policy=${DPKG_ROOT:-}/usr/sbin/policy-rc.d
if [[ ! -e $policy ]]; then
  trap '"${as_root[@]}" rm -f "$policy"' EXIT
  printf '#!/bin/sh\nexit 101\n' | "${as_root[@]}" install --mode 755 /dev/stdin "$policy"
fi

echo "Installing ${missing[*]}" >&2
before=$(installed_packages)
# One unreachable repository fails the update, though the packages may be in another.
"${apt[@]}" update >&2 || true
"${apt[@]}" install --no-install-recommends "${missing[@]}" >&2

# systemd's own units are the machine's, even if systemd came as a dependency.
mapfile -t new < <(comm -13 <(echo "$before") <(installed_packages) | grep -vx systemd)
((${#new[@]} > 0)) || exit 0
while read -r file; do
  case $file in
    /etc/init.d/?*) disable=(update-rc.d "${file##*/}" disable) ;;
    */systemd/system/*/*) continue ;;
    */systemd/system/*.service | */systemd/system/*.socket | */systemd/system/*.timer)
      disable=(deb-systemd-helper disable "${file##*/}") ;;
    *) continue ;;
  esac
  # The helper runs only for a package's script, which it tells by this variable.
  "${as_root[@]}" DPKG_MAINTSCRIPT_PACKAGE=worldbake "${disable[@]}" >&2 || true
done < <(dpkg-query --listfiles "${new[@]}")
