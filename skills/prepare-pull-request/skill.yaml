id: prepare-pull-request
name: Prepare a pull request
version: 1.0.0
description: Gets a branch ready for reviewers by running the project's checks, reviewing it and drafting the title and description. Use when asked to open, prepare or describe a pull request or merge request.
license: MIT
tags: [workflow]
skillType: composite
dependencies: [code-reviewer, security-review, commit-message]
relatedSkills: [unit-test-generator]
parameters:
  - name: base
    type: string
    default: auto
    description: Branch to merge into; auto means the remote's default branch
prompt_file: prompt.md
