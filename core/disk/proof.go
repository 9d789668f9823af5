package disk

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/parallel"
)

// dropHastyProofs forgets the proofs of files that were staged in this very tick of the
// clock: once they are published, an edit in the same tick would get the same stamp.
func dropHastyProofs(jobs []*job) {
	for _, j := range jobs {
		if j.stamp.Sum != 0 && !j.stamp.Settled() {
			j.stamp.Sum = 0
		}
	}
}

func (b *batch) proofs() []Proof {
	proofs := make([]Proof, len(b.jobs))
	parallel.Each(len(proofs), func(i int) { proofs[i] = b.vouch(b.jobs[i]) })
	return slices.DeleteFunc(proofs, func(proof Proof) bool { return proof == 0 })
}

// vouch returns a copy's proof, or zero. One without a stamp from staging is read back.
func (b *batch) vouch(j *job) Proof {
	it := j.changes[0].After
	if !j.made || !j.Puts || it.kind() != Folder && it.kind() != File {
		return 0
	}
	if j.stamp.Sum == 0 {
		state, err := look(j.Path, b.hashing(j), it)
		if err != nil || !state.Holds(it) || state.stamp.Sum == 0 {
			return 0
		}
		j.stamp = state.stamp
	}
	return proofOf(j.stamp, it.Content)
}
