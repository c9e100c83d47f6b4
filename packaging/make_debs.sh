#!/usr/bin/env bash
# Makes Debian packages of a finished build. Usage: make_debs.sh BUILD_FOLDER OUTPUT_FOLDER
set -euo pipefail
umask 022
mkdir -p "$2"
build=$(realpath "$1") output=$(realpath "$2")
licence=$(realpath "$(dirname "$0")/../LICENSE")
version=$("$build/editor/cli/causeway-cli" --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
meson install -C "$build" --no-rebuild --strip --quiet --destdir "$work/all"
find all -name '*.1' -path '*/man1/*' -exec gzip -9n {} +
# dpkg-shlibdeps wants this, even if it is empty.
mkdir debian && touch debian/control

# Moves the installed files whose paths match a pattern into a package.
take() {
  (cd all && find . ! -type d | grep -E "$2") | while read -r file; do
    mkdir -p "$1/$(dirname "$file")"
    mv "all/$file" "$1/$file"
  done
}

# NAME SECTION DEPENDS RECOMMENDS SUMMARY; the libraries that it links are found.
pack() {
  local linked binaries
  mapfile -t binaries < <(find "$1" -type f \( -path '*/bin/*' -o -name '*.so.*' \))
  linked=$( ((${#binaries[@]} == 0)) || dpkg-shlibdeps -O --warnings=0 "${binaries[@]}" 2>/dev/null)
  install -D -m 644 "$licence" "$1/usr/share/doc/$1/copyright"
  # Lua is linked in, so its notice goes along.
  ((${#binaries[@]} == 0)) || cat /usr/share/doc/liblua5.4-dev/copyright >>"$1/usr/share/doc/$1/copyright" ||
    echo "$1 lacks Lua's copyright notice" >&2
  mkdir -p "$1/DEBIAN"
  sed -E '/: *$/d; s/^Depends: , /Depends: /; s/, $//' >"$1/DEBIAN/control" <<CONTROL
Package: $1
Version: $version
Architecture: $architecture
Maintainer: The Causeway contributors
Installed-Size: $(du -sk "$1" | cut -f 1)
Depends: ${linked#*=}, $3
Recommends: $4
Section: $2
Priority: optional
Description: $5
 Causeway is a level editor and navmesh authoring tool.
CONTROL
  dpkg-deb --root-owner-group -Zzstd --build "$1" "$output/${1}_${version}_$architecture.deb" >/dev/null
  echo "$output/${1}_${version}_$architecture.deb"
}

take libcauseway0 '/libcauseway\.so\.'
take libcauseway-dev '/include/|/pkgconfig/|/libcauseway\.so$|/samples/game/'
take causeway-cli '/causeway-cli(\.1\.gz)?$|/locale/|\.cwlevel$'
take causeway '.'
mkdir -p libcauseway0/DEBIAN
echo 'activate-noawait ldconfig' >libcauseway0/DEBIAN/triggers
echo "libcauseway 0 libcauseway0 (>= $version)" >libcauseway0/DEBIAN/shlibs

pack causeway graphics "causeway-cli (= $version), adwaita-icon-theme, librsvg2-common, libgl1, libegl1" '' \
  'level editor and navmesh authoring tool' &
editor=$!
pack libcauseway0 libs '' '' 'library that opens and plays Causeway packages'
pack libcauseway-dev libdevel "libcauseway0 (= $version)" '' 'header and sample game for libcauseway'
pack causeway-cli devel '' 'libegl1, libgl1-mesa-dri' 'command line of the Causeway level editor'
wait "$editor"
