package cli

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/cmd/mcp"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

type mcpOptions struct {
	mcp.Options
	http         bool
	listen, tool string
}

func (a *app) mcpCommand() *cobra.Command {
	var o mcpOptions
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve skills on demand to any MCP client",
		Long: `Lets a model search and activate the skills of the active profiles, at a fixed
cost in its prompt however many there are. It speaks on standard input and
output, or with --http to clients that send this machine's bearer token.
Changes to the library show without a restart.`,
		Example: `  skills-manager mcp --print-config claude-code
  skills-manager mcp --profile backend --allow-run
  skills-manager mcp --http`,
		Args: cobra.NoArgs,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, _ []string) error {
			if cmd.Flags().Changed("listen") && !o.http {
				return fault.Usage("--listen needs --http")
			}
			if _, _, err := net.SplitHostPort(o.listen); err != nil {
				return fault.Usage("--listen %q is not HOST:PORT", o.listen)
			}
			if cmd.Flags().Changed("print-config") {
				return a.printMCPConfig(m, o)
			}
			ctx, stop := untilSignal(cmd)
			defer stop()
			return a.serveMCP(ctx, m, o)
		}),
	}
	a.profileFlag(cmd, &o.Profiles, "serve these profiles instead of the active ones")
	cmd.Flags().BoolVar(&o.AllowRun, "allow-run", false, "offer the handlers of trusted skills as tools")
	cmd.Flags().BoolVar(&o.http, "http", false, "serve over HTTP, with a bearer token")
	cmd.Flags().StringVar(&o.listen, "listen", "127.0.0.1:8765", "with --http, the `ADDRESS` to bind; another than loopback lets other devices in")
	cmd.Flags().StringVar(&o.tool, "print-config", "", "print the settings that register this server with `TOOL`, and exit")
	timeoutFlag(cmd, &o.Timeout)
	_ = cmd.RegisterFlagCompletionFunc("print-config", cobra.FixedCompletions(mcp.Clients(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) serveMCP(ctx context.Context, m *manager.Manager, o mcpOptions) error {
	var warning sync.Mutex
	o.Version, o.Warn = version(), func(err error) {
		warning.Lock()
		defer warning.Unlock()
		a.log.problem("warning", fault.From(err))
	}
	server, err := mcp.New(ctx, m, o.Options)
	if err != nil {
		return err
	}
	defer server.Close()
	if !o.http {
		if a.interactive() {
			a.log.hint("Waiting for an MCP client on standard input. To register one: ", "skills-manager mcp --print-config TOOL")
		}
		return server.ServeStdio(ctx, a.in, a.out.raw)
	}
	token, err := m.MCPToken()
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", o.listen)
	if err != nil {
		return fault.New("%w", err).Next("choose another address with --listen")
	}
	a.log.line("Serving %s at http://%s%s", text.Count(server.Skills(), "skill"), listener.Addr(), mcp.Path)
	a.log.hint("For a client's settings, with the token: ", "skills-manager mcp --http --listen "+listener.Addr().String()+" --print-config TOOL")
	if bound, ok := listener.Addr().(*net.TCPAddr); ok && !bound.IP.IsLoopback() {
		o.Warn(fault.New("other devices can connect, and the token and skills travel unencrypted").Next("use a network that you trust, a VPN or an SSH tunnel"))
	}
	return server.ServeOn(ctx, listener, token)
}

func (a *app) printMCPConfig(m *manager.Manager, o mcpOptions) (err error) {
	var at mcp.Endpoint
	if o.http {
		at.URL = "http://" + reachable(o.listen) + mcp.Path
		at.Token, err = m.MCPToken()
	} else {
		at.Command, err = a.mcpCommandLine(m, o)
		at.Env = folderVariables(m.Machine.Getenv)
	}
	if err != nil {
		return err
	}
	tool := strings.ToLower(o.tool)
	if known := m.Table.Builtin().Lookup(tool); known != nil {
		tool = known.ID
	}
	config, err := mcp.ConfigFor(tool, at, m.Machine.Getenv)
	if err != nil {
		return err
	}
	return a.show(config, func(out *printer) {
		a.log.line("Merge this into %s:", config.File)
		out.verbatim(config.Snippet)
		if m.Project && !o.http {
			a.log.line("The server will offer the project in which the client starts it.")
		}
	})
}

// reachable is a listening address as another device would name it.
func reachable(listen string) string {
	host, port, _ := net.SplitHostPort(listen)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		if name, err := os.Hostname(); err == nil {
			return net.JoinHostPort(name, port)
		}
	}
	return listen
}

// folderVariables returns those that move the settings, the team libraries, the trust or the cache. Clients hand on few of their own.
func folderVariables(getenv func(string) string) map[string]string {
	set := map[string]string{}
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		if value := getenv(name); value != "" {
			set[name] = value
		}
	}
	return set
}

// mcpCommandLine starts the server as this command would, from a client that has neither our PATH nor our variables.
func (a *app) mcpCommandLine(m *manager.Manager, o mcpOptions) ([]string, error) {
	if _, err := m.Shelf(o.Profiles); err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// A package manager's link outlives an upgrade; the versioned file behind it does not.
	if link, err := exec.LookPath(filepath.Base(program)); err == nil && tree.Real(link) == tree.Real(program) {
		program = link
	}
	line := []string{program, "mcp"}
	if m.Project {
		line = append(line, "--project")
	} else if a.flags.Changed("library") || m.Machine.Getenv("SKILLS_MANAGER_HOME") != "" {
		root, err := m.LibraryRoot()
		if err != nil {
			return nil, err
		}
		line = append(line, "--library", root)
	}
	if o.Profiles != nil {
		line = append(line, "--profile", strings.Join(o.Profiles, ","))
	}
	if o.AllowRun {
		line = append(line, "--allow-run")
	}
	if o.Timeout != invoke.DefaultTimeout {
		line = append(line, "--timeout", o.Timeout.String())
	}
	return line, nil
}
