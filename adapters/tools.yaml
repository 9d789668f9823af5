# Where each tool loads skills and rules. docs/adapters.md explains the keys.
# A missing key means unknown. After a change, run `make generate`.
#
# Left out of `bins` on purpose, because other programs have these names:
# amp, cn, dsh, goose, hermes, kilo, q, vibe, zed.

- id: adal
  name: AdaL
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.adal/skills
  project: .adal/skills
  detect: {paths: [~/.adal]}

- id: aider
  name: Aider
  kind: cli
  format: config-entry
  evidence: own-source
  global: ~/.aider.conf.yml
  project: .aider.conf.yml
  detect: {paths: [~/.aider.conf.yml], project: [.aider.conf.yml], bins: [aider]}
  config: {key: read, entry: '{path}'}

- id: aider-desk
  name: AiderDesk
  aliases: [aiderdesk]
  kind: desktop
  format: skill-dir
  evidence: peers-agree
  global: ~/.aider-desk/skills
  project: .aider-desk/skills
  detect: {paths: [~/.aider-desk]}

- id: amazon-q
  name: Amazon Q Developer
  aliases: [amazonqcli]
  kind: cli
  format: rule-file
  status: Security fixes only; kiro-cli replaces it.
  evidence: own-source
  project: .amazonq/rules
  detect: {project: [.amazonq], vscode: [amazonwebservices.amazon-q-vscode]}
  rules_dir:
    project: .amazonq/rules
    ext: .md
    modes:
      always: []
  rules_file: {project: [AGENTS.md, AmazonQ.md]}

- id: amp
  name: Amp
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.config/agents/skills
  project: .agents/skills
  also_reads: {global: [~/.agents/skills, ~/.config/amp/skills, ~/.claude/skills], project: [.claude/skills]}
  detect: {paths: [~/.config/amp]}
  name_clash: global
  limits: {name_matches_dir: true}
  rules_file: {project: [AGENTS.md], global: ~/.config/amp/AGENTS.md}

- id: antigravity
  name: Antigravity
  aliases: [antigravity-ide]
  kind: ide
  format: skill-dir
  evidence: own-docs
  global: ~/.gemini/config/skills
  project: .agents/skills
  also_reads: {project: [.agent/skills]}
  detect: {paths: [~/.gemini/antigravity]}
  rules_dir:
    project: .agents/rules
    ext: .md
    max_chars: 12000
    modes:
      always: ['trigger: always_on']
      auto: ['trigger: model_decision', 'description: {description}']
      glob: ['trigger: glob', 'globs: {bare_globs}']
      manual: ['trigger: manual']
  rules_file: {project: [AGENTS.md], global: ~/.gemini/GEMINI.md}

- id: antigravity-cli
  name: Antigravity CLI
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.gemini/antigravity-cli/skills
  project: .agents/skills
  detect: {paths: [~/.gemini/antigravity-cli], bins: [agy]}
  rules_dir:
    project: .agents/rules
    ext: .md
    modes:
      always: []
  rules_file: {project: [AGENTS.md], global: ~/.gemini/GEMINI.md}

- id: astrbot
  name: AstrBot
  format: skill-dir
  evidence: peers-agree
  global: ~/.astrbot/data/skills
  project: data/skills
  detect: {paths: [~/.astrbot], project: [data/skills]}

- id: augment
  name: Augment
  aliases: [augmentcode]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.augment/skills
  project: .augment/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  detect: {paths: [~/.augment], bins: [auggie], vscode: [augment.vscode-augment]}
  rules_dir:
    project: .augment/rules
    global: ~/.augment/rules
    ext: .md
    modes:
      always: ['type: always_apply']
      auto: ['type: agent_requested', 'description: {description}']
      manual: ['type: manual']

- id: autohand-code
  name: Autohand Code CLI
  kind: cli
  format: skill-dir
  evidence: one-peer
  global: ~/.autohand/skills
  project: .autohand/skills
  env: [{name: AUTOHAND_HOME, replaces: ~/.autohand}]
  detect: {paths: [~/.autohand]}

- id: bob
  name: IBM Bob
  kind: ide
  format: skill-dir
  evidence: peers-agree
  global: ~/.bob/skills
  project: .bob/skills
  detect: {paths: [~/.bob]}
  name_clash: project
  limits: {name_matches_dir: true}
  rules_dir:
    project: .bob/rules
    global: ~/.bob/rules
    ext: .md
    modes:
      always: []
  rules_file: {project: [AGENTS.md], global: ~/.bob/AGENTS.md}

- id: bub
  name: Bub
  kind: cli
  format: skill-dir
  evidence: own-source
  global: ~/.agents/skills
  project: .agents/skills
  also_reads: {project: [.agent/skills]}
  detect: {bins: [bub]}

- id: chainlesschain
  name: ChainlessChain
  kind: desktop
  format: skill-dir
  evidence: own-source
  global: ~/.config/chainlesschain-desktop-vue/skills
  global_by_os: {darwin: ~/Library/Application Support/chainlesschain-desktop-vue/skills, windows: '%APPDATA%/chainlesschain-desktop-vue/skills'}
  project: .chainlesschain/skills
  may_read: {global: [~/.claude/skills], project: [.claude/skills]}
  xdg: true
  detect: {paths: [~/.chainlesschain], project: [.chainlesschain/config.json], bins: [chainlesschain]}
  name_clash: project
  enable: Its CLI loads project skills only when .chainlesschain/config.json exists.
  frontmatter: [user-invocable, display-name, allowed-tools]
  limits: {one_line_description: true}

- id: claude-code
  name: Claude Code
  aliases: [claude, claude_code, claudecode]
  kind: cli
  format: skill-dir
  evidence: measured
  global: ~/.claude/skills
  project: .claude/skills
  env: [{name: CLAUDE_CONFIG_DIR, replaces: ~/.claude}]
  detect: {paths: [~/.claude], bins: [claude], vscode: [anthropic.claude-code]}
  symlinks: true
  name_clash: global
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [when_to_use, allowed-tools, disallowed-tools, model, effort, argument-hint, arguments, context, agent, background, hooks, shell, user-invocable, paths]
  limits: {listed_description_chars: 1536, reserved_names: [synced], listing_tokens: 6000, listing: about 100 descriptions of 200 characters were shown; the rest were only named}
  rules_dir:
    project: .claude/rules
    global: ~/.claude/rules
    ext: .md
    modes:
      always: []
      glob: ['paths: {glob_list}']
  rules_file: {project: [CLAUDE.md, .claude/CLAUDE.md], fallback: AGENTS.md, global: ~/.claude/CLAUDE.md}

- id: cline
  name: Cline
  kind: extension
  format: skill-dir
  evidence: measured
  global: ~/.cline/skills
  project: .cline/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills, .claude/skills]}
  may_read: {project: [.clinerules/skills]}
  env: [{name: CLINE_DIR, replaces: ~/.cline}]
  detect: {paths: [~/.cline], bins: [cline], vscode: [saoudrizwan.claude-dev]}
  symlinks: true
  name_clash: global
  frontmatter: [disabled]
  limits: {description_chars: 1024, name_matches_dir: true, names_only: true}
  rules_dir:
    project: .clinerules
    global: ~/Documents/Cline/Rules
    ext: .md
    may_read: {global: [~/.cline/rules], project: [.cline/rules]}
    caveats: {glob: 'follows globs in its editor extension, but its CLI always loads the text'}
    modes:
      always: []
      glob: ['paths: {glob_list}']
  rules_file: {project: [AGENTS.md], global: ~/.agents/AGENTS.md}

- id: codearts-agent
  name: CodeArts Agent
  aliases: [codearts]
  format: skill-dir
  evidence: peers-agree
  global: ~/.codeartsdoer/skills
  project: .codeartsdoer/skills
  detect: {paths: [~/.codeartsdoer]}

- id: codebuddy
  name: CodeBuddy
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.codebuddy/skills
  project: .codebuddy/skills
  detect: {paths: [~/.codebuddy], project: [.codebuddy]}
  rules_dir:
    project: .codebuddy/rules
    global: ~/.codebuddy/rules
    ext: .md
    modes:
      always: ['alwaysApply: true']
      glob: ['paths: {glob_list}', 'alwaysApply: false']
  rules_file: {project: [CODEBUDDY.md], global: ~/.codebuddy/CODEBUDDY.md}

- id: codemaker
  name: Codemaker
  format: skill-dir
  evidence: one-peer
  global: ~/.codemaker/skills
  project: .codemaker/skills
  detect: {paths: [~/.codemaker]}

- id: codestudio
  name: Code Studio
  aliases: [code-studio]
  kind: ide
  format: skill-dir
  evidence: peers-agree
  global: ~/.codestudio/skills
  project: .codestudio/skills
  detect: {paths: [~/.codestudio]}

- id: codex
  name: Codex
  aliases: [codexcli]
  kind: cli
  format: skill-dir
  evidence: measured
  global: ~/.agents/skills
  project: .agents/skills
  also_reads: {global: [~/.codex/skills], project: [.codex/skills]}
  may_read: {global: [/etc/codex/skills]}
  deprecated: [~/.codex/skills, .codex/skills]
  env: [{name: CODEX_HOME, replaces: ~/.codex}]
  detect: {paths: [~/.codex, /etc/codex], bins: [codex], vscode: [openai.chatgpt]}
  symlinks: true
  nested: true
  name_clash: both
  manual_only: {file: agents/openai.yaml, key: policy.allow_implicit_invocation, value: 'false'}
  frontmatter: [metadata.short-description]
  limits: {builtin_skills: [imagegen, openai-docs, skill-creator, skill-installer], name_chars: 64, description_chars: 1024, listing_tokens: 4000, listing: '2% of the context window, taken as 200,000 tokens'}
  rules_file: {project: [AGENTS.md, AGENTS.override.md], global: ~/.codex/AGENTS.md}

- id: comate
  name: Comate
  format: skill-dir
  evidence: one-peer
  global: ~/.comate/skills
  project: .comate/skills
  detect: {paths: [~/.comate]}

- id: command-code
  name: Command Code
  aliases: [command_code, commandcode]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.commandcode/skills
  project: .commandcode/skills
  detect: {paths: [~/.commandcode]}
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [user-invocable, allowed-tools, disallowed-tools, argument-hint, when_to_use, arguments, model, effort]
  limits: {name_matches_dir: true}
  rules_file: {project: [AGENTS.md], global: ~/.commandcode/AGENTS.md}

- id: continue
  name: Continue
  kind: extension
  format: skill-dir
  evidence: measured
  global: ~/.continue/skills
  project: .continue/skills
  also_reads: {project: [.claude/skills]}
  env: [{name: CONTINUE_GLOBAL_DIR, replaces: ~/.continue}]
  detect: {paths: [~/.continue], project: [.continue], vscode: [continue.continue]}
  name_clash: both
  rules_dir:
    project: .continue/rules
    global: ~/.continue/rules
    ext: .md
    caveats: {glob: 'follows globs in its editor extension, but its CLI never loads the text'}
    modes:
      always: ['alwaysApply: true']
      auto: ['description: {description}', 'alwaysApply: false']
      glob: ['globs: {glob_list}', 'alwaysApply: false']
  rules_file: {project: [AGENTS.md], fallback: CLAUDE.md}

- id: cortex
  name: Cortex Code
  aliases: [cortexcode]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.snowflake/cortex/skills
  project: .cortex/skills
  env: [{name: SNOWFLAKE_HOME, replaces: ~/.snowflake}]
  detect: {paths: [~/.snowflake/cortex]}
  frontmatter: [tools]
  limits: {name_matches_dir: true}
  rules_file: {project: [AGENTS.md]}

- id: crush
  name: Crush
  kind: cli
  format: skill-dir
  evidence: own-source
  global: ~/.config/crush/skills
  project: .crush/skills
  also_reads: {global: [~/.config/agents/skills, ~/.agents/skills, ~/.claude/skills], project: [.agents/skills, .claude/skills, .cursor/skills]}
  may_read: {global: ['%LOCALAPPDATA%/crush/skills', '%LOCALAPPDATA%/agents/skills']}
  env: [{name: CRUSH_SKILLS_DIR, replaces: ~/.config/crush/skills, exclusive: true}]
  xdg: true
  detect: {paths: [~/.config/crush], bins: [crush]}
  symlinks: true
  nested: true
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [user-invocable]
  limits: {name_chars: 64, description_chars: 1024}
  rules_file: {project: [AGENTS.md, CRUSH.md], global: ~/.config/crush/CRUSH.md}

- id: cursor
  name: Cursor
  kind: ide
  format: skill-dir
  evidence: own-docs
  global: ~/.cursor/skills
  project: .cursor/skills
  also_reads: {global: [~/.agents/skills, ~/.claude/skills, ~/.codex/skills], project: [.agents/skills, .claude/skills, .codex/skills]}
  deprecated: [~/.codex/skills, .codex/skills]
  detect: {paths: [~/.cursor], bins: [cursor, cursor-agent]}
  nested: true
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [paths, icon, color, user-invocable]
  limits: {name_matches_dir: true}
  rules_dir:
    project: .cursor/rules
    ext: .mdc
    modes:
      always: ['alwaysApply: true']
      auto: ['description: {description}', 'alwaysApply: false']
      glob: ['globs: {bare_globs}', 'alwaysApply: false']
      manual: ['alwaysApply: false']
  rules_file: {project: [AGENTS.md]}

- id: deep-student
  name: Deep Student
  kind: desktop
  format: skill-dir
  evidence: own-source
  global: ~/.deep-student/skills
  project: .skills
  detect: {paths: [~/.deep-student]}
  manual_only: {file: SKILL.md, key: disableAutoInvoke, value: 'true'}
  frontmatter: [allowed-tools, embeddedTools, relatedSkills, dependencies, skillType]
  limits: {name_chars: 64, description_chars: 1024, frontmatter_chars: 4096, reserved_names: [deep-student, deepstudent]}

- id: deepagents
  name: Deep Agents
  aliases: [deep-agents]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.deepagents/agent/skills
  project: .deepagents/skills
  also_reads: {project: [.agents/skills]}
  env: [{name: DEEPAGENTS_HOME, replaces: ~/.deepagents}]
  detect: {paths: [~/.deepagents]}
  rules_file: {project: [AGENTS.md, .deepagents/AGENTS.md], global: ~/.deepagents/agent/AGENTS.md}

- id: deepcode
  name: Deep Code
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.deepcode/skills
  project: .deepcode/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  detect: {paths: [~/.deepcode], bins: [deepcode]}
  name_clash: project
  manual_only: {file: SKILL.md, key: metadata.allow-implicit-invocation, value: 'false'}

- id: devin
  name: Devin for Terminal
  aliases: [devin-terminal]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.config/devin/skills
  project: .devin/skills
  xdg: true
  detect: {paths: [~/.config/devin]}
  manual_only: {file: SKILL.md, key: triggers, value: '[user]'}
  frontmatter: [argument-hint, model, subagent, agent, allowed-tools, permissions, triggers]
  rules_dir:
    project: .devin/rules
    global: ~/.devin/rules
    ext: .md
    modes:
      always: ['trigger: always_on']
      auto: ['trigger: model_decision', 'description: {description}']
      glob: ['trigger: glob', 'globs: {bare_globs}']
      manual: ['trigger: manual']
  rules_file: {project: [AGENTS.md], global: ~/.config/devin/AGENTS.md}

- id: dexto
  name: Dexto
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.agents/skills
  project: .agents/skills
  detect: {paths: [~/.dexto]}

- id: droid
  name: Droid
  aliases: [factory, factorydroid]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.factory/skills
  project: .factory/skills
  also_reads: {project: [.agents/skills]}
  detect: {paths: [~/.factory], bins: [droid]}
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [user-invocable, enabled, allowed-tools, version]
  rules_file: {project: [AGENTS.md], global: ~/.factory/AGENTS.md}

- id: dsh
  name: DeepSeek Harness
  kind: cli
  format: skill-dir
  evidence: one-peer
  global: ~/.dsh/skills
  project: .dsh/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  env: [{name: DSH_HOME, replaces: ~/.dsh}]
  detect: {paths: [~/.dsh]}
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [whenToUse, user-invocable]
  rules_file: {project: [AGENTS.md], global: ~/.dsh/AGENTS.md}

- id: eca
  name: ECA (Editor Code Assistant)
  kind: extension
  format: skill-dir
  evidence: own-source
  global: ~/.config/eca/skills
  project: .eca/skills
  also_reads: {project: [.agents/skills]}
  xdg: true
  detect: {paths: [~/.config/eca]}
  symlinks: true
  nested: true

- id: eve
  name: Eve
  format: skill-dir
  evidence: one-peer
  project: agent/skills

- id: fast-agent
  name: fast-agent
  kind: cli
  format: skill-dir
  evidence: own-docs
  project: .fast-agent/skills
  also_reads: {project: [.agents/skills, .claude/skills]}
  detect: {project: [.fast-agent], bins: [fast-agent]}

- id: firebase-studio
  name: Firebase Studio
  aliases: [firebase]
  kind: cloud
  format: merged-markdown
  evidence: one-peer
  project: .idx/airules.md
  detect: {project: [.idx]}
  rules_file: {project: [.idx/airules.md]}

- id: firebender
  name: Firebender
  kind: extension
  format: skill-dir
  evidence: one-peer
  global: ~/.firebender/skills
  project: .firebender/skills
  also_reads: {global: [~/.agents/skills, ~/.claude/skills, ~/.codex/skills, ~/.cursor/skills, ~/.goose/skills], project: [.agents/skills]}
  detect: {paths: [~/.firebender]}

- id: forgecode
  name: ForgeCode
  aliases: [forge-code]
  kind: cli
  format: skill-dir
  evidence: own-source
  global: ~/.forge/skills
  project: .forge/skills
  also_reads: {global: [~/.agents/skills]}
  env: [{name: FORGE_CONFIG, replaces: ~/.forge}]
  detect: {paths: [~/.forge, ~/forge]}
  enable: While ~/forge exists it ignores ~/.forge; run `forge config migrate`, or set tools.forgecode.path.

- id: fx
  name: fx
  format: skill-dir
  evidence: one-peer
  global: ~/.agents/skills
  project: .agents/skills
  detect: {paths: [~/.fx]}

- id: gemini-cli
  name: Gemini CLI
  aliases: [gemini, gemini_cli]
  kind: cli
  format: skill-dir
  evidence: measured
  global: ~/.gemini/skills
  project: .gemini/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  env: [{name: GEMINI_CLI_HOME, replaces: '~'}]
  detect: {paths: [~/.gemini], bins: [gemini], ignore: [antigravity, antigravity-cli, config, GEMINI.md]}
  symlinks: true
  name_clash: project
  enable: Trust the folder before project skills load.
  rules_file: {project: [GEMINI.md], global: ~/.gemini/GEMINI.md}

- id: github-copilot
  name: GitHub Copilot
  aliases: [copilot, github_copilot]
  kind: extension
  format: skill-dir
  evidence: own-docs
  global: ~/.copilot/skills
  project: .github/skills
  also_reads: {global: [~/.agents/skills, ~/.claude/skills], project: [.agents/skills, .claude/skills]}
  detect: {paths: [~/.copilot], vscode: [github.copilot-chat, github.copilot]}
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [argument-hint, user-invocable, context, allowed-tools]
  limits: {name_chars: 64, description_chars: 1024, name_matches_dir: true}
  rules_dir:
    project: .github/instructions
    global: ~/.copilot/instructions
    ext: .instructions.md
    may_read: {project: [.claude/rules]}
    modes:
      always: ['applyTo: "**"']
      glob: ['applyTo: {globs}']
  rules_file: {project: [AGENTS.md, .github/copilot-instructions.md, CLAUDE.md, .claude/CLAUDE.md], global: ~/.copilot/copilot-instructions.md}

- id: github-copilot-cli
  name: GitHub Copilot CLI
  aliases: [copilotcli]
  kind: cli
  format: skill-dir
  evidence: measured
  global: ~/.copilot/skills
  project: .github/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills, .claude/skills]}
  env: [{name: COPILOT_HOME, replaces: ~/.copilot, exclusive: true}]
  detect: {paths: [~/.copilot], bins: [copilot]}
  symlinks: true
  nested: true
  name_clash: project
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [argument-hint, user-invocable, allowed-tools]
  limits: {name_chars: 64, description_chars: 1024, listing_tokens: 3000, listing: 50 descriptions of 200 characters were shown; the rest were only named}
  rules_dir:
    project: .github/instructions
    global: ~/.copilot/instructions
    ext: .instructions.md
    may_read: {project: [.claude/rules]}
    modes:
      always: ['applyTo: "**"']
      glob: ['applyTo: {globs}']
  rules_file: {project: [AGENTS.md, .github/copilot-instructions.md, CLAUDE.md, GEMINI.md], global: ~/.copilot/copilot-instructions.md}

- id: goose
  name: Goose
  kind: cli
  format: skill-dir
  evidence: own-source
  global: ~/.agents/skills
  project: .agents/skills
  also_reads: {global: [~/.config/goose/skills, ~/.claude/skills, ~/.config/agents/skills], project: [.goose/skills, .claude/skills]}
  detect: {paths: [~/.config/goose]}
  symlinks: true
  nested: true
  name_clash: project
  rules_file: {project: [AGENTS.md, .goosehints], global: ~/.config/goose/.goosehints}

- id: gptme
  name: gptme
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.config/gptme/skills
  project: .gptme/skills
  also_reads: {global: [~/.claude/skills, ~/.agents/skills]}
  may_read: {project: [skills]}
  detect: {paths: [~/.config/gptme], bins: [gptme]}

- id: grok
  name: Grok Build
  aliases: [grok-cli, grokcli, xai]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.grok/skills
  project: .grok/skills
  also_reads: {global: [~/.agents/skills]}
  env: [{name: GROK_HOME, replaces: ~/.grok}]
  detect: {paths: [~/.grok]}
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [user-invocable, paths]
  rules_dir:
    project: .grok/rules
    global: ~/.grok/rules
    ext: .md
    modes:
      always: []
  rules_file: {project: [AGENTS.md], global: ~/.grok/AGENTS.md}

- id: hermes-agent
  name: Hermes Agent
  aliases: [hermes, hermesagent]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.hermes/skills
  global_by_os: {windows: '%LOCALAPPDATA%/hermes/skills'}
  project: .hermes/skills
  env: [{name: HERMES_HOME, replaces: ~/.hermes}]
  detect: {paths: [~/.hermes]}
  nested: true
  rules_file: {project: [.hermes.md]}

- id: iflow-cli
  name: iFlow CLI
  aliases: [iflow]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.iflow/skills
  project: .iflow/skills
  detect: {paths: [~/.iflow]}

- id: inference-sh
  name: inference.sh
  format: skill-dir
  evidence: one-peer
  global: ~/.inferencesh/skills
  project: .inferencesh/skills
  detect: {paths: [~/.inferencesh]}

- id: jazz
  name: Jazz
  kind: cli
  format: skill-dir
  evidence: one-peer
  global: ~/.jazz/skills
  project: .jazz/skills
  detect: {paths: [~/.jazz], project: [.jazz]}

- id: jetbrains-ai-assistant
  name: JetBrains AI Assistant
  aliases: [aiassistant, jetbrains-ai]
  kind: extension
  format: skill-dir
  evidence: one-peer
  project: .agents/skills
  detect: {project: [.aiassistant]}
  rules_dir:
    project: .aiassistant/rules
    ext: .md
    modes:
      always: ['apply: always']
      auto: ['apply: by model decision', 'instructions: {bare_description}']
      glob: ['apply: by file patterns', 'patterns: {bare_globs}']
      manual: ['apply: manually']

- id: jetbrains-air
  name: JetBrains Air
  kind: ide
  format: skill-dir
  evidence: own-docs
  project: .agents/skills

- id: jules
  name: Jules
  kind: cloud
  format: merged-markdown
  evidence: one-peer
  project: AGENTS.md
  rules_file: {project: [AGENTS.md]}

- id: junie
  name: Junie
  kind: extension
  format: skill-dir
  evidence: own-docs
  global: ~/.junie/skills
  project: .junie/skills
  may_read: {global: [~/.agents/skills], project: [.agents/skills]}
  detect: {paths: [~/.junie], bins: [junie]}
  name_clash: project
  rules_file: {project: [AGENTS.md, .junie/AGENTS.md, .junie/guidelines.md], hidden_by: [.junie/AGENTS.md]}

- id: kilo
  name: Kilo Code
  aliases: [kilo_code, kilocode]
  kind: extension
  format: skill-dir
  evidence: own-docs
  global: ~/.kilo/skills
  project: .kilo/skills
  also_reads: {project: [.agents/skills]}
  may_read: {project: [.claude/skills]}
  detect: {paths: [~/.kilo, ~/.kilocode], vscode: [kilocode.kilo-code]}
  name_clash: project
  limits: {name_chars: 64, description_chars: 1024}
  rules_dir:
    project: .kilo/rules
    global: ~/.kilo/rules
    ext: .md
    read_only: true
    modes:
      always: []
  rules_file: {project: [AGENTS.md], global: ~/.config/kilo/AGENTS.md}

- id: kimchi
  name: Kimchi
  format: skill-dir
  evidence: one-peer
  global: ~/.config/kimchi/harness/skills
  project: .kimchi/skills
  detect: {paths: [~/.config/kimchi]}

- id: kimi-code-cli
  name: Kimi Code CLI
  aliases: [kimi, kimi-cli, kimi-code]
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.kimi-code/skills
  project: .kimi-code/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  env: [{name: KIMI_CODE_HOME, replaces: ~/.kimi-code}]
  detect: {paths: [~/.kimi-code, ~/.kimi], bins: [kimi]}
  name_clash: project
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [type, whenToUse, disableModelInvocation, arguments]
  rules_file: {project: [.kimi-code/AGENTS.md], global: ~/.kimi-code/AGENTS.md}

- id: kiro-cli
  name: Kiro (IDE and CLI)
  aliases: [kiro, kiro-ide]
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.kiro/skills
  project: .kiro/skills
  env: [{name: KIRO_HOME, replaces: ~/.kiro}]
  detect: {paths: [~/.kiro], bins: [kiro, kiro-cli]}
  enable: A custom CLI agent must list skill://.kiro/skills/**/SKILL.md among its resources.
  rules_dir:
    project: .kiro/steering
    global: ~/.kiro/steering
    ext: .md
    caveats: {glob: 'follows globs in its editor, but its CLI always loads the text'}
    modes:
      always: ['inclusion: always']
      auto: ['inclusion: auto', 'name: {name}', 'description: {description}']
      glob: ['inclusion: fileMatch', 'fileMatchPattern: {glob_or_list}']
      manual: ['inclusion: manual']
  rules_file: {project: [AGENTS.md]}

- id: kode
  name: Kode
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.kode/skills
  project: .kode/skills
  detect: {paths: [~/.kode]}

- id: letta
  name: Letta Code
  kind: cli
  format: skill-dir
  evidence: own-source
  global: ~/.letta/skills
  project: .agents/skills
  also_reads: {project: [.skills]}
  detect: {paths: [~/.letta], bins: [letta]}
  symlinks: true
  nested: true
  name_clash: project
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}

- id: lingma
  name: Lingma
  kind: extension
  format: skill-dir
  evidence: peers-agree
  global: ~/.lingma/skills
  project: .lingma/skills
  detect: {paths: [~/.lingma]}

- id: loaf
  name: Loaf
  format: skill-dir
  evidence: one-peer
  global: ~/.agents/skills
  project: .agents/skills
  detect: {paths: [~/.loaf]}

- id: mcpjam
  name: MCPJam
  format: skill-dir
  evidence: peers-agree
  global: ~/.mcpjam/skills
  project: .mcpjam/skills
  detect: {paths: [~/.mcpjam]}

- id: minimax-code
  name: MiniMax Code
  kind: desktop
  format: skill-dir
  evidence: one-peer
  global: ~/.minimax/skills
  project: .minimax/skills
  detect: {paths: [~/.minimax, /Applications/MiniMax Code.app]}

- id: mistral-vibe
  name: Mistral Vibe
  aliases: [mistral, mistral_vibe, vibe]
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.vibe/skills
  project: .vibe/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  env: [{name: VIBE_HOME, replaces: ~/.vibe}]
  detect: {paths: [~/.vibe]}
  enable: Trust the folder before project skills load.
  frontmatter: [user-invocable, allowed-tools]
  rules_file: {project: [AGENTS.md], global: ~/.vibe/AGENTS.md}

- id: moxby
  name: Moxby
  format: skill-dir
  evidence: one-peer
  global: ~/.moxby/skills
  project: .moxby/skills
  detect: {paths: [~/.moxby]}

- id: musecode
  name: Muse Code
  kind: cli
  format: skill-dir
  evidence: one-peer
  global: ~/.config/muse/skills
  project: .agents/skills
  also_reads: {global: [~/.agents/skills], project: [.codex/skills, .claude/skills]}
  xdg: true
  detect: {paths: [~/.config/muse]}
  rules_file: {project: [AGENTS.md]}

- id: mux
  name: Mux
  kind: desktop
  format: skill-dir
  evidence: peers-agree
  global: ~/.mux/skills
  project: .mux/skills
  detect: {paths: [~/.mux]}

- id: mydeskbot
  name: MyDeskBot
  format: skill-dir
  evidence: unverified
  global: ~/.mydeskbot/skills
  project: .mydeskbot/skills
  detect: {paths: [~/.mydeskbot]}

- id: nanobot
  name: nanobot
  kind: cli
  format: skill-dir
  evidence: own-source
  global: ~/.nanobot/workspace/skills
  detect: {paths: [~/.nanobot]}

- id: neovate
  name: Neovate
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.neovate/skills
  project: .neovate/skills
  detect: {paths: [~/.neovate]}

- id: omp
  name: oh-my-pi
  aliases: [oh-my-pi]
  kind: cli
  format: skill-dir
  evidence: one-peer
  global: ~/.omp/agent/skills
  project: .omp/skills
  detect: {paths: [~/.omp]}

- id: ona
  name: Ona
  kind: cloud
  format: skill-dir
  evidence: one-peer
  global: ~/.ona/skills
  project: .ona/skills
  detect: {paths: [~/.ona]}

- id: openclaw
  name: OpenClaw
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.openclaw/skills
  project: skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  env: [{name: OPENCLAW_STATE_DIR, replaces: ~/.openclaw, exclusive: true}]
  detect: {paths: [~/.openclaw, ~/.clawdbot, ~/.moltbot], bins: [openclaw]}
  nested: true
  name_clash: project
  frontmatter: [metadata.openclaw]

- id: opencode
  name: OpenCode
  kind: cli
  format: skill-dir
  evidence: measured
  global: ~/.config/opencode/skills
  project: .opencode/skills
  also_reads: {global: [~/.agents/skills, ~/.claude/skills, ~/.opencode/skills], project: [.agents/skills, .claude/skills]}
  may_read: {global: [~/.config/opencode/skill], project: [.opencode/skill]}
  xdg: true
  detect: {paths: [~/.config/opencode], bins: [opencode]}
  symlinks: true
  nested: true
  rules_file: {project: [AGENTS.md], fallback: CLAUDE.md, global: ~/.config/opencode/AGENTS.md}

- id: openhands
  name: OpenHands
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.openhands/skills
  project: .openhands/skills
  detect: {paths: [~/.openhands]}
  rules_file: {project: [.openhands/microagents/repo.md]}

- id: pi
  name: Pi
  kind: cli
  format: skill-dir
  evidence: measured
  global: ~/.pi/agent/skills
  project: .pi/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  env: [{name: PI_CODING_AGENT_DIR, replaces: ~/.pi/agent}]
  detect: {paths: [~/.pi/agent]}
  symlinks: true
  nested: true
  name_clash: project
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  limits: {description_chars: 1024}
  rules_file: {project: [AGENTS.md], fallback: CLAUDE.md, global: ~/.pi/agent/AGENTS.md}

- id: pochi
  name: Pochi
  kind: extension
  format: skill-dir
  evidence: peers-agree
  global: ~/.pochi/skills
  project: .pochi/skills
  detect: {paths: [~/.pochi]}

- id: pool
  name: Pool (Poolside)
  kind: cli
  format: skill-dir
  evidence: one-peer
  global: ~/.config/poolside/skills
  project: .poolside/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  xdg: true
  detect: {paths: [~/.config/poolside]}
  limits: {name_matches_dir: true}
  rules_file: {project: [AGENTS.md], global: ~/.config/poolside/AGENTS.md}

- id: posit-assistant
  name: Posit Assistant
  format: skill-dir
  evidence: one-peer
  global: ~/.posit/assistant/skills
  project: .posit/assistant/skills
  detect: {paths: [~/.posit/assistant, ~/.positai]}

- id: promptscript
  name: PromptScript
  format: skill-dir
  evidence: one-peer
  project: .agents/skills
  detect: {project: [.promptscript, promptscript.yaml]}

- id: purecode
  name: PureCode AI
  aliases: [purecode-ai]
  format: skill-dir
  evidence: one-peer
  global: ~/.purecode/skills
  project: .agents/skills
  detect: {paths: [~/.purecode]}

- id: qoder
  name: Qoder
  kind: ide
  format: skill-dir
  evidence: peers-agree
  global: ~/.qoder/skills
  project: .qoder/skills
  detect: {paths: [~/.qoder]}

- id: qoder-cn
  name: Qoder CN
  kind: ide
  format: skill-dir
  evidence: one-peer
  global: ~/.qoder-cn/skills
  project: .qoder/skills
  detect: {paths: [~/.qoder-cn]}

- id: qwen-code
  name: Qwen Code
  aliases: [qwen, qwen_code, qwencode]
  kind: cli
  format: skill-dir
  evidence: measured
  global: ~/.qwen/skills
  project: .qwen/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  env: [{name: QWEN_HOME, replaces: ~/.qwen}]
  detect: {paths: [~/.qwen], bins: [qwen]}
  symlinks: true
  name_clash: project
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  frontmatter: [priority, paths, user-invocable, allowedTools, model, hooks, when_to_use, argument-hint]
  rules_dir:
    project: .qwen/rules
    global: ~/.qwen/rules
    ext: .md
    modes:
      always: []
      glob: ['paths: {glob_list}']
  rules_file: {project: [AGENTS.md, QWEN.md], global: ~/.qwen/QWEN.md}

- id: reasonix
  name: Reasonix
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.reasonix/skills
  project: .reasonix/skills
  detect: {paths: [~/.reasonix]}
  rules_file: {project: [AGENTS.md, REASONIX.md], global: ~/.reasonix/REASONIX.md}

- id: replit
  name: Replit
  kind: cloud
  format: skill-dir
  evidence: peers-agree
  global: ~/.config/agents/skills
  project: .agents/skills
  detect: {project: [.replit]}
  rules_file: {project: [replit.md]}

- id: roo
  name: Roo Code
  aliases: [roo_code]
  kind: extension
  format: skill-dir
  status: Discontinued; zoocode carries it on.
  evidence: own-source
  global: ~/.roo/skills
  project: .roo/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  detect: {paths: [~/.roo], vscode: [rooveterinaryinc.roo-cline]}
  symlinks: true
  name_clash: project
  frontmatter: [modeSlugs]
  limits: {description_chars: 1024, name_matches_dir: true}
  rules_dir:
    project: .roo/rules
    global: ~/.roo/rules
    ext: .md
    modes:
      always: []
  rules_file: {project: [AGENTS.md]}

- id: rovodev
  name: Rovo Dev
  aliases: [rovo-dev]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.rovodev/skills
  project: .rovodev/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  detect: {paths: [~/.rovodev]}
  rules_file: {project: [AGENTS.md], global: ~/.rovodev/AGENTS.md}

- id: sarvam-code
  name: Sarvam Code
  format: skill-dir
  evidence: one-peer
  global: ~/.agents/skills
  project: .agents/skills
  env: [{name: SARVAM_HOME, replaces: ~/.sarvam}]
  detect: {paths: [~/.sarvam]}

- id: tabnine-cli
  name: Tabnine CLI
  aliases: [tabnine]
  kind: cli
  format: skill-dir
  evidence: peers-agree
  global: ~/.tabnine/agent/skills
  project: .tabnine/agent/skills
  detect: {paths: [~/.tabnine]}
  name_clash: project
  limits: {name_matches_dir: true}
  rules_file: {project: [TABNINE.md]}

- id: takt
  name: TAKT
  kind: cli
  format: rule-file
  evidence: one-peer
  project: .takt/facets/knowledge
  detect: {paths: [~/.takt], project: [.takt]}
  rules_dir: {project: .takt/facets/knowledge, ext: .md}

- id: terramind
  name: Terramind
  format: skill-dir
  evidence: one-peer
  global: ~/.terramind/skills
  project: .terramind/skills
  detect: {paths: [~/.terramind]}

- id: tinycloud
  name: Tinycloud
  format: skill-dir
  evidence: one-peer
  global: ~/.tinycloud/skills
  project: .tinycloud/skills
  detect: {paths: [~/.tinycloud]}

- id: trae
  name: Trae
  kind: ide
  format: skill-dir
  evidence: own-docs
  global: ~/.trae/skills
  project: .trae/skills
  detect: {paths: [~/.trae]}
  rules_dir:
    project: .trae/rules
    ext: .md
    modes:
      always: ['alwaysApply: true']
      auto: ['description: {description}', 'alwaysApply: false']
      glob: ['globs: {bare_globs}', 'alwaysApply: false']
      manual: ['alwaysApply: false']

- id: trae-cn
  name: Trae CN
  aliases: [trae_cn]
  kind: ide
  format: skill-dir
  evidence: own-docs
  global: ~/.trae-cn/skills
  project: .trae/skills
  detect: {paths: [~/.trae-cn]}
  rules_dir:
    project: .trae/rules
    ext: .md
    modes:
      always: ['alwaysApply: true']
      auto: ['description: {description}', 'alwaysApply: false']
      glob: ['globs: {bare_globs}', 'alwaysApply: false']
      manual: ['alwaysApply: false']

- id: verdent
  name: Verdent
  format: skill-dir
  evidence: one-peer
  global: ~/.verdent/skills
  project: .verdent/skills
  detect: {paths: [~/.verdent]}

- id: vtcode
  name: VT Code
  kind: cli
  format: skill-dir
  evidence: own-docs
  global: ~/.agents/skills
  project: .agents/skills
  may_read: {global: [/etc/codex/skills]}
  detect: {bins: [vtcode]}
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  limits: {refused_keys: [version, author, when-to-use, when-not-to-use, model, mode, context, agent, network, permissions]}

- id: warp
  name: Warp
  kind: desktop
  format: skill-dir
  evidence: own-source
  global: ~/.warp/skills
  project: .warp/skills
  also_reads: {global: [~/.agents/skills, ~/.claude/skills, ~/.codex/skills, ~/.cursor/skills, ~/.gemini/skills, ~/.copilot/skills, ~/.factory/skills, ~/.github/skills, ~/.opencode/skills, ~/.kiro/skills], project: [.agents/skills, .claude/skills, .codex/skills, .cursor/skills, .gemini/skills, .copilot/skills, .factory/skills, .github/skills, .opencode/skills, .kiro/skills]}
  deprecated: [~/.codex/skills, .codex/skills]
  detect: {paths: [~/.warp]}
  symlinks: true
  rules_file: {project: [AGENTS.md, WARP.md], global: ~/.agents/AGENTS.md}

- id: windsurf
  name: Windsurf
  kind: ide
  format: skill-dir
  evidence: own-docs
  global: ~/.codeium/windsurf/skills
  project: .windsurf/skills
  also_reads: {global: [~/.agents/skills], project: [.agents/skills]}
  detect: {paths: [~/.codeium/windsurf], bins: [windsurf]}
  rules_dir:
    project: .windsurf/rules
    ext: .md
    may_read: {project: [.devin/rules]}
    max_chars: 12000
    modes:
      always: ['trigger: always_on']
      auto: ['trigger: model_decision', 'description: {description}']
      glob: ['trigger: glob', 'globs: {bare_globs}']
      manual: ['trigger: manual']
  rules_file: {project: [AGENTS.md], global: ~/.codeium/windsurf/memories/global_rules.md, global_bytes: 4000}

- id: witsy
  name: Witsy
  kind: desktop
  format: skill-dir
  evidence: one-peer
  global: ~/.agents/skills
  project: .agents/skills

- id: xcode-claude
  name: Xcode (Claude agent)
  kind: ide
  os: [darwin]
  format: skill-dir
  evidence: one-peer
  global: ~/Library/Developer/Xcode/CodingAssistant/ClaudeAgentConfig/skills
  project: .claude/skills
  detect: {paths: [~/Library/Developer/Xcode/CodingAssistant/ClaudeAgentConfig]}

- id: xcode-codex
  name: Xcode (Codex agent)
  kind: ide
  os: [darwin]
  format: skill-dir
  evidence: one-peer
  global: ~/Library/Developer/Xcode/CodingAssistant/codex/skills
  project: .codex/skills
  detect: {paths: [~/Library/Developer/Xcode/CodingAssistant/codex]}

- id: zcode
  name: ZCode
  kind: desktop
  format: skill-dir
  evidence: peers-agree
  global: ~/.zcode/skills
  project: .zcode/skills
  detect: {paths: [~/.zcode, /Applications/ZCode.app]}
  frontmatter: [when_to_use]
  limits: {description_chars: 1024, body_bytes: 100000}
  rules_file: {project: [AGENTS.md], global: ~/.zcode/AGENTS.md}

- id: zed
  name: Zed
  kind: ide
  format: skill-dir
  evidence: own-docs
  global: ~/.agents/skills
  project: .agents/skills
  detect: {paths: [~/.config/zed, '%APPDATA%/Zed', $FLATPAK_XDG_CONFIG_HOME/zed]}
  symlinks: true
  name_clash: project
  enable: Trust the worktree before project skills load.
  manual_only: {file: SKILL.md, key: disable-model-invocation, value: 'true'}
  limits: {name_chars: 64, description_chars: 1024, name_matches_dir: true, listing_tokens: 12500, listing: 50 KB; skills past that are dropped}
  rules_file:
    project: [AGENTS.md, .rules]
    hidden_by: [.rules, .cursorrules, .windsurfrules, .clinerules, .github/copilot-instructions.md, AGENT.md]
    global: ~/.config/zed/AGENTS.md
    global_by_os: {windows: '%APPDATA%/Zed/AGENTS.md'}

- id: zencoder
  name: Zencoder
  kind: extension
  format: skill-dir
  evidence: peers-agree
  global: ~/.zencoder/skills
  project: .zencoder/skills
  detect: {paths: [~/.zencoder]}

- id: zenflow
  name: Zenflow
  format: skill-dir
  evidence: one-peer
  global: ~/.zencoder/skills
  project: .zencoder/skills
  detect: {paths: [~/.zencoder]}

- id: zoocode
  name: Zoo Code
  kind: extension
  format: skill-dir
  evidence: one-peer
  global: ~/.roo/skills
  project: .roo/skills
  detect: {paths: [~/.roo]}
  frontmatter: [modeSlugs]
  rules_dir:
    project: .roo/rules
    global: ~/.roo/rules
    ext: .md
    modes:
      always: []
  rules_file: {project: [AGENTS.md]}

- id: universal
  name: Shared skills folder
  aliases: [agents, agentsskills]
  format: skill-dir
  convention: true
  evidence: peers-agree
  global: ~/.agents/skills
  project: .agents/skills

- id: agents-md
  name: AGENTS.md
  aliases: [agentsmd]
  format: merged-markdown
  convention: true
  evidence: peers-agree
  project: AGENTS.md
