// Bench times whole runs of skills-manager beside the other skill managers on PATH,
// checks what each run wrote, and prints Markdown tables.
//
//	go run ./test/bench -sizes 200,2000 -jobs first,unchanged -runs 7
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// The program starts itself again in these roles, named by its first argument.
const (
	roleOffline = "-as-offline"
	roleOnline  = "-as-online"
	roleMeter   = "-as-meter"
)

var allJobs = []string{"first", "link", "unchanged", "edit", "version", "scale", "large", "commands"}

type options struct {
	sizes, jobs, peers, commands list
	runs, nodeMax                int
	dir                          string
}

func parseOptions(args []string) options {
	o := options{sizes: list{"20", "200", "2000", "corpus"}, jobs: allJobs, peers: list{"skillshare", "skills", "rulesync"}}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.Var(&o.sizes, "sizes", `numbers of generated skills, and "corpus"`)
	flags.Var(&o.jobs, "jobs", "what to measure")
	flags.Var(&o.peers, "peers", "other managers to run where they are on PATH; empty for none")
	flags.Var(&o.commands, "commands", "only the rows of the commands table that contain one of these words")
	flags.IntVar(&o.runs, "runs", 5, "timed runs behind each median; at most 3 where a run writes gigabytes")
	flags.IntVar(&o.nodeMax, "node-max", 500, "most skills to give to skills and rulesync, which take minutes at 2,000")
	flags.StringVar(&o.dir, "dir", os.TempDir(), "where to work: its file system is what is measured")
	check(flags.Parse(args))
	for _, job := range o.jobs {
		if !slices.Contains(allJobs, job) {
			log.Fatalf("unknown job %q: choose from %s", job, strings.Join(allJobs, ","))
		}
	}
	if o.runs < 1 {
		log.Fatal("-runs must be at least 1")
	}
	return o
}

// list is a comma-separated flag.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(value string) error {
	*l = strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
	return nil
}

func main() {
	log.SetFlags(0)
	switch args := append(os.Args[1:], "--"); args[0] {
	case roleMeter:
		meter(os.Args[2:])
	case roleOffline:
		check(sandbox.EnterOffline())
		newBench(parseOptions(args[1:])).run()
	case roleOnline:
		o := parseOptions(args[1:])
		o.peers = nil
		newBench(o).run()
	default:
		check(supervise(parseOptions(args)))
	}
}

// supervise builds the product, runs the benchmark in a process with no network, and cleans up
// however that ends. All managers share the one namespace, so entering it is never timed.
func supervise(o options) (err error) {
	binary, self := must(sandbox.Binary()), must(os.Executable())
	scratch := must(os.MkdirTemp(o.dir, "skills-bench-"))
	defer func() {
		err = errors.Join(err, removeQuickly(scratch))
		flush()
	}()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	worker := func(role string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, self, slices.Concat([]string{role}, os.Args[1:], []string{"-dir", scratch})...)
		cmd.Env = append(os.Environ(), "SKILLS_MANAGER_BIN="+binary)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		return cmd
	}
	cmd := worker(roleOffline)
	if err = sandbox.Offline(cmd); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		log.Printf("leaving out other managers, which only run without a network: %v", err)
		return worker(roleOnline).Run()
	}
	return cmd.Wait()
}

// check ends the benchmark: a figure from a failed run is worth nothing.
func check(err error) {
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
