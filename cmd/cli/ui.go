package cli

import (
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/cmd/web"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) uiCommand() *cobra.Command {
	var port int
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "ui",
		Short: "See and steer everything in a browser",
		Long: `Serves the status panel on this machine only, prints its link and opens it.
The link holds a token that is new at each start. Ctrl-C stops it.`,
		Example: "  skills-manager ui\n  skills-manager ui --port 7331 --no-open",
		Args:    cobra.NoArgs,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, _ []string) error {
			if port < 0 || port > 65535 {
				return fault.Usage("--port must be between 0 and 65535")
			}
			ctx, stop := untilSignal(cmd)
			defer stop()
			m.Progress = nil
			panel, err := web.Listen(m, port)
			if err != nil {
				return err
			}
			result := struct {
				URL string `json:"url"`
			}{panel.Link()}
			if err := a.show(result, func(out *printer) { out.line("%s", result.URL) }); err != nil {
				return err
			}
			if !noOpen && openBrowser(result.URL) != nil {
				a.log.line("No browser could be opened; open the link yourself.")
			}
			a.log.line("The panel is running. Ctrl-C stops it.")
			return panel.Serve(ctx, func(err error) { a.log.problem("warning", fault.From(err)) })
		}),
	}
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N` of 127.0.0.1 (default: a free one)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "print the link without opening a browser")
	return cmd
}

// openBrowser does not wait: some openers last as long as the browser.
func openBrowser(link string) error {
	cmd := exec.Command("xdg-open", link)
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", link)
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }()
	return nil
}
