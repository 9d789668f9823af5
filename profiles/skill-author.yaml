description: Writing and sharing skills
skills:
  - skill-writing
  - skills-manager
