description: Looking after a shared repository
extends: [starter]
skills:
  - fix-bug
  - prepare-pull-request
  - readme-generator
