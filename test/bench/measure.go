package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

type sample struct {
	took   time.Duration
	peakKB int64
	output string
}

func command(home *sandbox.Home, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = home.Dir, home.Env
	return cmd
}

// execute times one process, which must succeed. Its output goes to a file, so that no reader competes with it.
func execute(home *sandbox.Home, program string, args ...string) (sample, error) {
	out := must(os.CreateTemp(home.Root, "output-"))
	defer out.Close()
	cmd := command(home, program, args...)
	cmd.Stdout, cmd.Stderr = out, out
	start := time.Now()
	err := cmd.Run()
	s := sample{took: time.Since(start), output: string(must(os.ReadFile(out.Name())))}
	if err != nil {
		return s, fmt.Errorf("%s: %w\n%s", cmd, err, s.output[max(0, len(s.output)-2000):])
	}
	return s, nil
}

// timed is execute on a quiet disk: what earlier runs wrote is flushed first, outside the measure.
func timed(home *sandbox.Home, program string, args ...string) (sample, error) {
	flush()
	return execute(home, program, args...)
}

// metered is timed, with the peak memory. The kernel counts a parent's peak into its
// child's, so the program is started by a fresh process instead of this large one.
func metered(home *sandbox.Home, program string, args ...string) sample {
	var s sample
	report := must(timed(home, must(os.Executable()), append([]string{roleMeter, program}, args...)...)).output
	must(fmt.Sscan(report, &s.took, &s.peakKB))
	return s
}

func meter(args []string) {
	cmd := exec.Command(args[0], args[1:]...)
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		check(fmt.Errorf("%s: %w\n%s", cmd, err, out))
	}
	fmt.Fprintln(os.Stdout, int64(time.Since(start)), peakKB(cmd.ProcessState))
}

func median[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// interleave calls each contender once a round, starting each round with the next one, and returns
// their medians. Round 0 warms the caches and is not counted.
func interleave(runs int, beforeRound func(), contenders ...func() time.Duration) []time.Duration {
	times := make([][]time.Duration, len(contenders))
	for round := range runs + 1 {
		if beforeRound != nil {
			beforeRound()
		}
		for turn := range contenders {
			i := (round + turn) % len(contenders)
			times[i] = append(times[i], contenders[i]())
		}
	}
	medians := make([]time.Duration, len(contenders))
	for i := range times {
		medians[i] = median(times[i][1:])
	}
	return medians
}
