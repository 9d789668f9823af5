description: Reading other people's changes
skills:
  - code-reviewer
  - security-review
