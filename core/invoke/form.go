package invoke

import (
	"maps"

	"github.com/skills-manager/skills-manager/core/skill"
)

// Field is a parameter as a person is asked for it.
type Field struct {
	skill.Parameter
	// Needed is true when it is required and has no default. Fallback is the default, as it would be typed.
	Needed   bool
	Fallback string
	// Choices lists the possible values, where exactly one of a few is wanted.
	Choices []string
}

// Fields returns the inputs of a skill.
func Fields(s *skill.Skill) (fields []Field) {
	for _, p := range parameters(s) {
		f := Field{Parameter: p, Needed: p.Required && p.Default == nil, Fallback: plain(p.Default), Choices: p.Options}
		switch jsonType(p.Type) {
		case "boolean":
			f.Choices = []string{"true", "false"}
		case "array":
			f.Choices = nil
		}
		fields = append(fields, f)
	}
	return fields
}

// Filled returns a form's values without the fields that were left blank, so that their defaults apply.
func Filled(form map[string]string) map[string]string {
	filled := maps.Clone(form)
	maps.DeleteFunc(filled, func(_, value string) bool { return value == "" })
	return filled
}
