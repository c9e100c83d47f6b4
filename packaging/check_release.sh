#!/usr/bin/env bash
# Builds a clone of what is committed, deletes it, and uses what it installed: first by
# `meson install`, then from the Debian packages. It takes minutes, and installs and removes those.
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")
packages=(causeway causeway-cli libcauseway-dev libcauseway0)
if dpkg-query -W -f='${Status}\n' "${packages[@]}" 2>/dev/null | grep 'ok installed' >/dev/null; then
  echo "Causeway's packages are installed already, and this would remove them." >&2
  exit 1
fi
as_root=()
((EUID == 0)) || as_root=(sudo)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

git clone -q "file://$project" clone
meson setup clone/build clone --prefix=/usr -Dtests=false >/dev/null
ninja -C clone/build >/dev/null
meson install -C clone/build --quiet --destdir "$work/staged"
clone/packaging/make_debs.sh clone/build debs
cp clone/tests/check_installed.sh .
rm -rf clone

update-mime-database -n staged/usr/share/mime 2>/dev/null
update-desktop-database staged/usr/share/applications
./check_installed.sh "$work/staged/usr"

trap '"${as_root[@]}" dpkg --purge "${packages[@]}" >/dev/null; rm -rf "$work"' EXIT
"${as_root[@]}" dpkg --install debs/*.deb >/dev/null
./check_installed.sh /usr
