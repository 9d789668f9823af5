id: readme-generator
name: README generator
version: 1.0.0
description: Writes or refreshes a project's README from its code, with every command tried. Use when asked to create a README, document setup and usage, or fix outdated getting-started instructions.
license: MIT
tags: [documentation]
parameters:
  - name: audience
    type: string
    default: users
    options: [users, contributors, operators]
    description: Who will read it first
  - name: language
    type: string
    default: auto
    description: Human language; auto means that of the existing docs
prompt_file: prompt.md
