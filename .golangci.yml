version: "2"
run:
  build-tags: [clients, faults]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, forbidigo, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
      allow-unused: true # Some apply on one system only.
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println)$
          msg: only the faces print, through their own streams
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: exported
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: unreachable-code
        - name: var-naming
    depguard:
      rules:
        core:
          files: ["**/core/**", "!$test"]
          deny:
            - {pkg: github.com/skills-manager/skills-manager/cmd, desc: imports point from cmd to core}
            - {pkg: github.com/skills-manager/skills-manager/adapters, desc: core knows only the Adapter interface}
            - {pkg: github.com/skills-manager/skills-manager/hooks, desc: imports point from hooks to core}
        middle:
          files: ["**/adapters/**", "**/hooks/**", "!$test"]
          deny:
            - {pkg: github.com/skills-manager/skills-manager/cmd, desc: imports point from cmd inwards}
        profiles:
          files: ["**/profiles/**", "!$test"]
          deny:
            - {pkg: github.com/skills-manager/skills-manager, desc: profiles imports nothing of ours}
        cli-only:
          files: ["!**/cmd/cli/**", "!**/tools/**", "!$test"]
          deny:
            - {pkg: github.com/spf13/cobra, desc: only cmd/cli uses cobra}
            - {pkg: github.com/spf13/viper, desc: only cmd/cli uses viper}
        yaml:
          files: ["!**/core/yamldoc/**", "!$test"]
          deny:
            - {pkg: gopkg.in/yaml.v3, desc: YAML goes through core/yamldoc}
        git:
          files: ["!**/core/git/**", "!**/core/diff/**", "!$test"]
          deny:
            - {pkg: github.com/go-git/go-git, desc: git goes through core/git}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
