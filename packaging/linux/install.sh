#!/bin/sh
# Installs this folder for the present user, or replaces an earlier install. It needs no root.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
# Not $data/tangent-builder: the characters are there.
app=$data/tangent-builder-app
link=$HOME/.local/bin/tangent

if [ ! -x "$here/tangent" ]; then
    echo "There is no app in $here. Run the install.sh that is beside the program 'tangent'." >&2
    exit 2
fi

mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps" \
    "$HOME/.local/bin" "${XDG_CONFIG_HOME:-$HOME/.config}"
# The earlier install goes only when the new one is whole.
rm -rf "$app.new"
cp -RP "$here" "$app.new"
rm -rf "$app"
mv "$app.new" "$app"

cp "$app/tangent-builder.svg" "$data/icons/hicolor/scalable/apps/"
cp "$app/tangent-builder.xml" "$data/mime/packages/"
case $app in
    # A launcher entry escapes a path once as an argument and again as a string.
    *[!A-Za-z0-9/._-]*) program=\"$(printf %s "$app/tangent" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')\" ;;
    # xdg-open, outside the large desktops, does not understand quotes.
    *) program=$app/tangent ;;
esac
{
    grep -v '^Exec=' "$app/tangent-builder.desktop"
    printf 'Exec=%s %%f\n' "$program"
} >"$data/applications/tangent-builder.desktop"

if [ -e "$link" ] && [ "$(readlink "$link")" != "$app/tangent" ]; then
    echo "$link is another program and was left alone. The command is $app/tangent."
else
    ln -sf "$app/tangent" "$link"
fi

update-desktop-database "$data/applications" 2>/dev/null || true # Desktops without it read the folder.
if ! { update-mime-database "$data/mime" &&
    xdg-mime default tangent-builder.desktop application/x-tangent-character+json; }; then
    echo "Character files will not open on a double click. Install shared-mime-info and xdg-utils, then run this again." >&2
fi
echo "Tangent Builder is in your applications menu. To remove it, run $app/uninstall.sh"
