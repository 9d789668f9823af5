- id: validate-skills
  name: validate staged skills
  description: Validates and audits the skills that a commit changes.
  entry: skills-manager validate --staged .
  language: golang
  pass_filenames: false
  always_run: true
- id: validate-all-skills
  name: validate all skills
  description: Validates and audits every skill. Suits `pre-commit run --all-files`.
  entry: skills-manager validate .
  language: golang
  pass_filenames: false
  always_run: true
