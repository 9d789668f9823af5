#!/bin/sh
# Validates what is staged in this library. `skills-manager hook install` makes git run it.
# You may add checks. A changed script runs on a machine only after `skills-manager trust`.
set -e

if ! command -v "${SKILLS_MANAGER:=skills-manager}" >/dev/null 2>&1; then
	echo "skills-manager is not on PATH. Install it, or skip this check once with: git commit --no-verify" >&2
	exit 1
fi
"$SKILLS_MANAGER" validate --staged "$(dirname "$0")/.."
