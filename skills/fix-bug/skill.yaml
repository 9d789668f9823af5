id: fix-bug
name: Fix a bug
version: 1.0.0
description: Takes a bug report all the way to a committed fix with a regression test. Use when handed an issue or ticket to resolve from start to finish.
license: MIT
tags: [workflow]
skillType: composite
dependencies: [debugging, unit-test-generator, commit-message]
parameters:
  - name: report
    type: string
    required: true
    description: The bug report, or where to find it
  - name: commit
    type: boolean
    default: false
    description: Commit the fix instead of only drafting the message
prompt_file: prompt.md
