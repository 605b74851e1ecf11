#!/bin/sh
# Removes what install.sh added. Characters and settings stay.
set -eu
data=${XDG_DATA_HOME:-$HOME/.local/share}
app=$data/tangent-builder-app
link=$HOME/.local/bin/tangent
defaults=${XDG_CONFIG_HOME:-$HOME/.config}/mimeapps.list

if [ "$(readlink "$link")" = "$app/tangent" ]; then
    rm "$link"
fi
if [ -f "$defaults" ]; then
    sed -i --follow-symlinks '/^application\/x-tangent-character+json=tangent-builder\.desktop;*$/d' "$defaults"
fi
rm -f "$data/applications/tangent-builder.desktop" "$data/mime/packages/tangent-builder.xml" \
    "$data/icons/hicolor/scalable/apps/tangent-builder.svg"
rm -rf "$app"
# These only refresh caches, where there are any.
update-desktop-database "$data/applications" 2>/dev/null || true
update-mime-database "$data/mime" 2>/dev/null || true
echo "Tangent Builder is removed. Your characters are still in $data/tangent-builder"
