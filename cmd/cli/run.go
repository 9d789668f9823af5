package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) runCommand() *cobra.Command {
	var req manager.RunRequest
	var input string
	cmd := &cobra.Command{
		Use:   "run SKILL",
		Short: "Run a trusted skill's handler",
		Long: `Checks the input, runs the handler with a minimal environment, a time limit and
an output cap, and prints the JSON that it returns. This is not a sandbox: a
handler can do whatever you can, which is why it needs trust first.`,
		Example:           `  skills-manager run color-contrast --input '{"foreground": "#777777"}'`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) (err error) {
			req.Skill = args[0]
			if req.Input, err = a.readInput(input); err != nil {
				return err
			}
			ctx, stop := untilSignal(cmd)
			defer stop()
			result, err := m.Run(ctx, req)
			if result.Call == nil {
				return err
			}
			return a.printRunResult(result, err)
		}),
	}
	cmd.Flags().StringVar(&input, "input", "{}", "the input, a `JSON` object; - reads it from standard input")
	cmd.Flags().StringVar(&req.Tool, "tool", "", "which of the skill's embedded tools to call, by `NAME`")
	cmd.Flags().BoolVar(&req.Preview, "preview", false, "make every check and run nothing (also --dry-run)")
	timeoutFlag(cmd, &req.Timeout)
	return cmd
}

func timeoutFlag(cmd *cobra.Command, timeout *time.Duration) {
	cmd.Flags().DurationVar(timeout, "timeout", invoke.DefaultTimeout, "stop a handler after this long")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *timeout <= 0 {
			return fault.Usage("--timeout must be more than zero")
		}
		return nil
	}
}

func (a *app) readInput(flag string) (json.RawMessage, error) {
	if flag != "-" {
		return json.RawMessage(flag), nil
	}
	// UTF-16 takes up to two bytes for one of the limit.
	data, err := io.ReadAll(io.LimitReader(a.in, 2*invoke.MaxInputBytes+4))
	return json.RawMessage(text.Decode(data)), err
}

func (a *app) printRunResult(result manager.RunResult, failure error) error {
	whole := struct {
		manager.RunResult
		Error *fault.Error `json:"error,omitempty"`
	}{RunResult: result}
	if failure != nil {
		whole.Error = fault.From(failure)
	}
	err := a.show(whole, func(out *printer) {
		if result.Preview {
			out.line("Would run %s of %s with:", result.Handler, result.Skill)
			result.Output = result.Input
		}
		a.log.verbatim(result.Log)
		var indented bytes.Buffer
		if json.Indent(&indented, result.Output, "", "  ") == nil {
			out.verbatim(indented.String())
		}
	})
	if failure != nil {
		a.log.problem("error", whole.Error)
		return exit(exitFailed)
	}
	return err
}
