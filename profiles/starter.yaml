description: Everyday work in any code base
skills:
  - code-reviewer
  - commit-message
  - debugging
  - unit-test-generator
  - skills-manager
