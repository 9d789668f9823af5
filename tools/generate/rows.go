package main

import (
	"fmt"
	"go/format"
	"reflect"
	"strings"

	"github.com/skills-manager/skills-manager/core/tool"
)

const rowsIntro = `// Code generated from tools.yaml by "make generate". DO NOT EDIT.

package adapters

import "github.com/skills-manager/skills-manager/core/tool"

var rows = tool.Catalog{
`

// rowsSource is the table as Go, which a command need not parse.
func rowsSource(tools tool.Catalog) (string, error) {
	src := rowsIntro
	for _, t := range tools {
		src += strings.TrimPrefix(literal(reflect.ValueOf(*t)), "tool.Tool") + ",\n"
	}
	formatted, err := format.Source([]byte(src + "}\n"))
	return string(formatted), err
}

// literal is the %#v verb without the fields that are zero.
func literal(v reflect.Value) string {
	if v.Kind() != reflect.Struct {
		return fmt.Sprintf("%#v", v)
	}
	var fields []string
	for field, value := range v.Fields() {
		if !value.IsZero() {
			fields = append(fields, field.Name+": "+literal(value))
		}
	}
	return v.Type().String() + "{" + strings.Join(fields, ", ") + "}"
}
