#!/bin/sh
# Applies bundled skills to tools of all four formats inside a throwaway home.
# Usage: demo.sh FOLDER-WITH-THE-BINARY
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/.claude" "$scratch/.codex" "$scratch/.trae" "$scratch/app"
printf 'model: sonnet\n' >"$scratch/.aider.conf.yml"
path="$1:$(dirname "$(command -v git)"):/usr/bin:/bin"

show() {
	printf '\n$ %s\n' "$*"
	env -i HOME="$scratch" PATH="$path" TERM="${TERM:-}" "$@"
}

cd "$scratch"
show skills-manager init
show skills-manager apply code-reviewer commit-message --tools claude-code,codex,trae,aider
show cat .aider.conf.yml
show skills-manager why code-reviewer --tool codex
cd app
show skills-manager apply code-reviewer --project --tools cursor,amazon-q
show head -n 5 .amazonq/rules/code-reviewer.md
show skills-manager undo
show skills-manager apply code-reviewer --project --tools jules
show head -n 5 AGENTS.md
cd ..
show skills-manager remove --all
show cat .aider.conf.yml
