#!/bin/sh
# Builds the site on a host that has Go and Git. Netlify and GitHub Pages both
# run this, and its arguments go to mcpdoc build. If the first is "check", it
# runs mcpdoc check instead, as the workflow for pull requests does.
set -eu

[ "${1:-}" = check ] || set -- build "$@"

# Where mcpdoc's source lives: a Git address, which may end in #tag or #branch,
# or a folder such as a submodule. Write it after the "-", or set the variable
# on the host. If it is empty, an installed mcpdoc is used.
MCPDOC_SOURCE="${MCPDOC_SOURCE:-}"

cd "$(dirname "$0")"
if [ -z "$MCPDOC_SOURCE" ]; then
  if ! command -v mcpdoc >/dev/null; then
    echo "Set MCPDOC_SOURCE in build-site.sh to where mcpdoc's source lives." >&2
    exit 1
  fi
  exec mcpdoc "$@"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source=$MCPDOC_SOURCE
if [ ! -d "$source" ]; then
  source=$work/source
  case $MCPDOC_SOURCE in
    *"#"*) git clone --quiet --depth 1 --branch "${MCPDOC_SOURCE##*"#"}" -- "${MCPDOC_SOURCE%"#"*}" "$source" ;;
    *) git clone --quiet --depth 1 -- "$MCPDOC_SOURCE" "$source" ;;
  esac
fi
go build -C "$source" -trimpath -o "$work/mcpdoc" ./cmd/mcpdoc
"$work/mcpdoc" "$@"
