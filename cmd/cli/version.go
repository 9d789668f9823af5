package cli

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// stampedVersion is set by the release build.
var stampedVersion string

func version() string {
	if stampedVersion != "" {
		return stampedVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

type build struct {
	Version string `json:"version"`
	OS      string `json:"os"`
	Arch    string `json:"arch"`
}

func thisBuild() build { return build{version(), runtime.GOOS, runtime.GOARCH} }

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  skills-manager version --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			b := thisBuild()
			return a.show(b, func(out *printer) { out.line("skills-manager %s %s/%s", b.Version, b.OS, b.Arch) })
		},
	}
}

// versionFlag makes --version heed --json. Cobra answers that flag with a template, and runs no command.
func (a *app) versionFlag(root *cobra.Command) {
	cobra.AddTemplateFunc("showVersion", func() (string, error) {
		return "", a.show(thisBuild(), func(out *printer) { out.line("skills-manager version %s", version()) })
	})
	root.SetVersionTemplate("{{showVersion}}")
}
