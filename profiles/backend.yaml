description: Services and databases
extends: [starter]
skills:
  - database-migration
  - fix-bug
  - performance-tuning
  - safe-refactoring
  - security-review
