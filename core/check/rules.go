package check

import (
	"cmp"

	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
)

// Group is a family of rules.
type Group string

// The groups.
const (
	Structure     Group = "Structure"
	Library       Group = "Library"
	Compatibility Group = "Compatibility"
	Quality       Group = "Quality"
	Specification Group = "Specification"
	History       Group = "History"
	Safety        Group = "Audit"
)

// Rule is one thing that is checked. Its ID never changes.
type Rule struct {
	ID       string
	Group    Group
	Severity Severity
	// Summary says what is found, and Fix what to do about it.
	Summary, Fix string
}

// The rules for a library's other files, which their own packages parse.
var (
	InvalidProfile = Rule{"invalid-profile", Library, Error, "A profile cannot be read, names an unknown key, tool, skill or profile, or extends itself.", "correct the profile"}
	InvalidAdapter = Rule{"invalid-adapter", Library, Error, "A file in `adapters/` does not describe a tool.", "correct the adapter"}
	InvalidLock    = Rule{"invalid-lock", Library, Error, "`skills.lock` cannot be read.", "restore the file from git"}
	InvalidWaiver  = Rule{"invalid-waiver", Library, Error, "A file in `waivers/` cannot be read.", "correct or delete the file"}
	// Unreadable is also the rule for a folder that cannot be searched.
	Unreadable = Rule{"unreadable", Structure, Error, "The skill or its frontmatter cannot be read, or is past a size limit.", "correct the file"}
)

var (
	conflictMarkers  = Rule{"conflict-markers", Structure, Error, "A file holds git conflict markers outside a code fence.", "finish the merge in this file"}
	missingField     = Rule{"missing-field", Structure, Error, "A `skill.yaml` skill lacks `id`, `name`, `version`, `description` or its prompt file, or a `SKILL.md` lacks a description.", "add it"}
	invalidID        = Rule{"invalid-id", Structure, Error, "The folder's name is not up to 64 lower-case letters, digits and single hyphens.", "rename the folder"}
	idMismatch       = Rule{"id-unlike-folder", Structure, Error, "`id` differs from the folder's name.", "change the id or rename the folder"}
	invalidVersion   = Rule{"invalid-version", Structure, Error, "`version` is not a semantic version. In a `SKILL.md`, where it is optional, this is a warning.", "write it as MAJOR.MINOR.PATCH, such as 1.0.0"}
	emptyPrompt      = Rule{"empty-prompt", Structure, Error, "The skill has no instructions.", "write the instructions"}
	invalidParameter = Rule{"invalid-parameter", Structure, Error, "A parameter has no usable name, is declared twice, or has an unknown type or a default that does not fit.", "correct the parameter"}
	invalidSchema    = Rule{"invalid-schema", Structure, Error, "A schema is missing, is not JSON or misuses a JSON Schema keyword.", "correct the schema"}
	unknownTool      = Rule{"unknown-tool", Structure, Error, "`applicable_tools` names no known tool.", "see `skills-manager list-tools`"}
	unportablePath   = Rule{"unportable-path", Structure, Error, "A file name fails on Windows or macOS, or differs from another only in case.", "rename the file"}
	outsideLink      = Rule{"outside-link", Structure, Error, "A symbolic link leaves the library.", "replace the link with a copy"}

	duplicateID       = Rule{"duplicate-id", Library, Error, "Two skills have one identifier.", "rename or remove one of them"}
	missingDependency = Rule{"missing-dependency", Library, Error, "A skill depends on one that does not exist.", "add that skill, or take it out of dependencies"}
	notASkill         = Rule{"not-a-skill", Library, Warning, "A folder in `skills/` has files but no skill. With a `prompt.md`, this is an error.", "add a SKILL.md or skill.yaml, or move the folder out of skills/"}

	fileNameCase     = Rule{skill.RepairFileName, Compatibility, Warning, "`SKILL.md` is spelt in another case.", "rename it to SKILL.md"}
	byteOrderMark    = Rule{skill.RepairMark, Compatibility, Warning, "`SKILL.md` starts with a byte-order mark.", "save it as UTF-8 without a mark"}
	blankBeforeFence = Rule{skill.RepairLead, Compatibility, Warning, "Blank lines precede the frontmatter.", "delete them"}
	unquotedValue    = Rule{skill.RepairQuote, Compatibility, Warning, "A value is not valid YAML without quotes, usually because of a colon.", "quote the value"}
	argumentHint     = Rule{skill.RepairArgumentHint, Compatibility, Warning, "`argument-hint` is not a string.", "quote the value"}
	missingName      = Rule{skill.RepairNoName, Compatibility, Warning, "`SKILL.md` has no `name`.", "add the folder's name"}
	nameMismatch     = Rule{skill.RepairName, Compatibility, Warning, "`name` differs from the folder's name.", "change the name or rename the folder"}
	blockDescription = Rule{skill.RepairBlockDescription, Compatibility, Warning, "The description has line breaks.", "put it on one line"}
	longDescription  = Rule{skill.RepairLongDescription, Compatibility, Warning, "The description is over 1,024 characters.", "move the detail into the instructions"}
	oddLayout        = Rule{skill.RepairLayout, Compatibility, Warning, "The description's key is in another case, or its value continues on an unindented line.", "write it as one `description:` line"}
	refused          = Rule{skill.RepairRefused, Compatibility, Warning, "One client refuses something else in `SKILL.md`: the type of a value, spaces after `---`, or bytes that are not UTF-8.", "make that change in the source; `skills-manager apply --preview` shows it"}
	toolLimit        = Rule{"tool-limit", Compatibility, Warning, "A target tool refuses the skill's name, one of its keys or its size.", "change it, or leave that tool out with applicable_tools"}

	vagueDescription    = Rule{"vague-description", Quality, Warning, "The description says too little for a model to choose the skill.", "say what the skill does and when to use it"}
	templateDescription = Rule{"template-description", Quality, Warning, "The description is still a placeholder.", "say what the skill does and when to use it"}
	similarDescription  = Rule{"similar-description", Quality, Warning, "Two descriptions are nearly the same.", "say in each when to prefer it, or merge the skills"}
	misspeltKey         = Rule{"misspelt-key", Quality, Warning, "A key is one slip away from a known key.", "rename the key"}
	cutValue            = Rule{"value-cut-at-hash", Quality, Warning, "YAML reads the rest of a value, from ` #`, as a comment.", "quote the value"}
	brokenLink          = Rule{"broken-link", Quality, Warning, "A relative Markdown link or a `handler` leads to no file of the skill, or a symbolic link or special file is skipped.", "add the file or correct the path"}
	shortPrompt         = Rule{"short-prompt", Quality, Warning, "The instructions are under 10 lines.", "add the steps and an example"}
	longPrompt          = Rule{"long-prompt", Quality, Warning, "The instructions are over 500 lines.", "move reference material into files that they link to"}
	ignoredDependencies = Rule{"ignored-dependencies", Quality, Warning, "Frontmatter `dependencies` names only skills, but is read as a list of packages.", "add `skillType: composite` to install them with it"}

	specKey   = Rule{"spec-key", Specification, Warning, "The frontmatter has a key that the Agent Skills specification lacks.", "move it under metadata, or into a skill.yaml beside SKILL.md"}
	specValue = Rule{"spec-value", Specification, Warning, "`metadata`, `compatibility`, `license` or `allowed-tools` has a form that the specification does not allow.", "write it as the specification asks"}

	versionNotRaised = Rule{"version-not-raised", History, Error, "A versioned skill changed since the last git tag, and its version is no higher.", "raise the version"}
	versionLowered   = Rule{"version-lowered", History, Error, "The version is lower than in the previous commit or at the last tag.", "raise the version"}
	textLost         = Rule{"text-lost", History, Error, "The skill lost more than half of its text in one commit. Moving text to another of its files is fine.", "restore the text"}

	hiddenUnicode   = Rule{string(audit.HiddenUnicode), Safety, Error, "Invisible or direction-changing characters.", "delete the characters"}
	secret          = Rule{string(audit.Secret), Safety, Error, "A token, password or private key.", "revoke it, and read it from the environment instead"}
	downloadExecute = Rule{string(audit.DownloadExecute), Safety, Error, "Downloaded or encoded code is run unread.", "use a package manager, or check a pinned download against a checksum"}
	exfiltration    = Rule{string(audit.Exfiltration), Safety, Error, "Credentials or the whole environment are read and sent out.", "remove it"}
	concealment     = Rule{string(audit.Concealment), Safety, Error, "The agent is told to hide its actions from the user.", "remove the instruction"}
	frontmatterHook = Rule{"frontmatter-hooks", Safety, Warning, "`hooks` runs commands that the model never chose.", "read the commands, and remove them unless they are needed"}
	blanketShell    = Rule{"blanket-shell", Safety, Warning, "`allowed-tools` approves every shell command.", "name the commands, as in Bash(git status:*)"}
)

// Rules returns every rule, by group.
func Rules() []Rule {
	return []Rule{
		Unreadable, conflictMarkers, missingField, invalidID, idMismatch, invalidVersion, emptyPrompt, invalidParameter, invalidSchema,
		unknownTool, unportablePath, outsideLink,
		duplicateID, missingDependency, notASkill, InvalidProfile, InvalidAdapter, InvalidLock, InvalidWaiver,
		fileNameCase, byteOrderMark, blankBeforeFence, unquotedValue, argumentHint, missingName, nameMismatch, blockDescription,
		longDescription, oddLayout, refused, toolLimit,
		vagueDescription, templateDescription, similarDescription, misspeltKey, cutValue, brokenLink, shortPrompt, longPrompt, ignoredDependencies,
		specKey, specValue,
		versionNotRaised, versionLowered, textLost,
		hiddenUnicode, secret, downloadExecute, exfiltration, concealment, frontmatterHook, blanketShell,
	}
}

func ruleByID(id string) Rule {
	for _, rule := range Rules() {
		if rule.ID == id {
			return rule
		}
	}
	panic("check: no rule " + id)
}

// Of returns a parser's error as a finding of this rule.
func (r Rule) Of(err error) Finding {
	e := fault.From(err)
	return Finding{
		Rule: r.ID, Severity: r.Severity, File: e.Path, Line: max(e.Line, 1),
		Cause: audit.Redact(e.Cause), Fix: audit.Redact(cmp.Or(e.Hint, r.Fix)),
	}
}
