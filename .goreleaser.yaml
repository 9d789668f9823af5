version: 2
project_name: skills-manager

before:
  hooks:
    - go run ./tools/generate -dist .tools/dist

builds:
  - main: ./cmd/skills-manager
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/skills-manager/skills-manager/cmd/cli.stampedVersion={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"

archives:
  - format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*
      - schemas/*.json
      - {src: .tools/dist/completions/*, dst: completions, strip_parent: true}
      - {src: .tools/dist/man/*, dst: man, strip_parent: true}

nfpms:
  - formats: [deb]
    maintainer: The skills-manager authors
    description: One library of agent skills, rendered into every AI coding tool
    license: MIT
    section: devel
    recommends: [git]
    contents:
      - {src: .tools/dist/man/*, dst: /usr/share/man/man1/}
      - {src: .tools/dist/completions/skills-manager.bash, dst: /usr/share/bash-completion/completions/skills-manager}
      - {src: .tools/dist/completions/skills-manager.zsh, dst: /usr/share/zsh/vendor-completions/_skills-manager}
      - {src: .tools/dist/completions/skills-manager.fish, dst: /usr/share/fish/vendor_completions.d/skills-manager.fish}
      - {src: LICENSE, dst: /usr/share/doc/skills-manager/copyright}

checksum:
  name_template: checksums.txt

changelog:
  disable: true
