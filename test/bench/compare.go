package main

import (
	"log"
	"slices"
	"time"
)

// contest is one row of the comparison.
type contest struct {
	job, label string
	managers   []manager // ours first
	fresh      bool      // each run starts from an empty home
	edit       bool      // one skill changes before each round
}

var (
	columns  = []manager{ours, skillshareCopy, skillshareLink, vercelSkills, rulesync}
	contests = []contest{
		{job: "first", label: "first apply", managers: []manager{ours, skillshareCopy, vercelSkills, rulesync}, fresh: true},
		{job: "link", label: "first apply, links, 4 tools", managers: []manager{ours.linking(), skillshareLink.linking()}, fresh: true},
		{job: "unchanged", label: "unchanged", managers: columns},
		{job: "edit", label: "one edit", managers: columns, edit: true},
	}
)

func (b *bench) compare() {
	wanted := slices.DeleteFunc(slices.Clone(contests), func(c contest) bool { return !b.wants(c.job) })
	if len(wanted) == 0 {
		return
	}
	present := slices.DeleteFunc(slices.Clone(columns), func(m manager) bool { return b.programs[m.program] == "" })
	head := []string{"Job", "Skills"}
	for _, m := range present {
		head = append(head, m.column)
	}
	startTable("Installing to five tools, in ms (and as a multiple of ours)", head...)
	for _, size := range b.sizes {
		w := b.newWorkload(size)
		if w == nil {
			continue
		}
		for _, c := range wanted {
			// A skill that needs a repair is copied, so the two sides would make unlike numbers of links.
			if c.job == "link" && size == "corpus" {
				continue
			}
			results := b.hold(c, w)
			cells := []string{c.label, w.label}
			for _, m := range present {
				cells = append(cells, results[m.column])
			}
			row(cells...)
		}
	}
}

// hold runs a contest and returns each manager's cell, by column.
func (b *bench) hold(c contest, w *workload) map[string]string {
	defer b.sweep()
	managers := slices.DeleteFunc(slices.Clone(c.managers), func(m manager) bool {
		return b.programs[m.program] == "" || m.node && len(w.names) > b.nodeMax
	})
	cells := map[string]string{}
	var contenders []func() time.Duration
	for _, m := range managers {
		var on *machine
		run := func() time.Duration {
			if cells[m.column] != "" {
				return 0
			}
			if on == nil || c.fresh {
				on = b.newMachine(m, w)
			}
			s, err := on.install()
			if m.program == product {
				check(err)
			} else if err != nil {
				log.Printf("%s, %s, %s skills: %v", m.column, c.label, w.label, err)
				cells[m.column] = "failed"
			}
			return s.took
		}
		if !c.fresh {
			run()
		}
		contenders = append(contenders, run)
	}
	medians := interleave(b.runs, func() {
		if c.edit {
			w.edit()
		}
	}, contenders...)

	cells[product] = millis(medians[0])
	for i, m := range managers {
		if cells[m.column] == "" {
			cells[m.column] = against(medians[i], medians[0])
		}
	}
	return cells
}

// startUp times each manager's version command, which is all start-up.
func (b *bench) startUp() {
	home := b.newHome()
	programs := slices.DeleteFunc(append([]string{product}, b.peers...), func(name string) bool { return b.programs[name] == "" })
	startTable("Start-up", "Printing the version", "ms")
	flush()
	var contenders []func() time.Duration
	for _, name := range programs {
		contenders = append(contenders, func() time.Duration { return must(execute(home, b.programs[name], versionArg(name))).took })
	}
	medians := interleave(5*b.runs, nil, contenders...)
	row(product, millis(medians[0]))
	for i, name := range programs[1:] {
		row(name, against(medians[i+1], medians[0]))
	}
}
