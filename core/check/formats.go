package check

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/text"
)

func (f Finding) message() string {
	if f.Context != "" {
		return fmt.Sprintf("%s\n> %s\nFix: %s", f.Cause, f.Context, f.Fix)
	}
	return f.Cause + "\nFix: " + f.Fix
}

// GitHub spells the finding as a workflow command, which GitHub Actions shows on the line.
func (f Finding) GitHub() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(text.Clean(filepath.ToSlash(f.File))))
	return fmt.Sprintf("::%s file=%s,line=%d,title=%s::%s", f.Severity, file, f.Line, f.Rule, data.Replace(text.Clean(f.message())))
}

// SARIF is a log in the Static Analysis Results Interchange Format, version 2.1.0.
type SARIF struct {
	Schema  string      `json:"$schema"`
	Version string      `json:"version"`
	Runs    [1]sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Results []sarifResult `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID      string    `json:"id"`
	Summary sarifText `json:"shortDescription"`
	Help    sarifText `json:"help"`
}

type sarifResult struct {
	Rule      string    `json:"ruleId"`
	Level     Severity  `json:"level"`
	Message   sarifText `json:"message"`
	Locations [1]struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	} `json:"locations"`
}

// SARIF returns the report as code-scanning services read it.
func (r Report) SARIF() SARIF {
	log := SARIF{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0"}
	run := &log.Runs[0]
	run.Tool.Driver.Name = "skills-manager"
	for _, rule := range Rules() {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{rule.ID, sarifText{rule.Summary}, sarifText{rule.Fix}})
	}
	// In a SARIF message, brackets make links.
	plain := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	run.Results = make([]sarifResult, len(r.Findings))
	for i, f := range r.Findings {
		result := &run.Results[i]
		result.Rule, result.Level, result.Message.Text = f.Rule, f.Severity, plain.Replace(f.message())
		result.Locations[0].Physical.Artifact.URI = fileURI(f.File)
		result.Locations[0].Physical.Region.StartLine = f.Line
	}
	return log
}

func fileURI(file string) string {
	u := url.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
