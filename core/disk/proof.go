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

// Proofs vouches for each copy that the command has made.
func (tx *Tx) Proofs() (proofs []Proof) {
	for _, b := range tx.batches {
		made := make([]Proof, len(b.jobs))
		parallel.Each(len(made), func(i int) { made[i] = b.vouch(b.jobs[i]) })
		proofs = append(proofs, slices.DeleteFunc(made, func(proof Proof) bool { return proof == 0 })...)
	}
	return proofs
}

// vouch returns a copy's proof, or zero. One without a stamp from staging is read back,
// unless that means waiting for the clock: the next run reads it in less time.
func (b *batch) vouch(j *job) Proof {
	it := j.changes[0].After
	if !j.made || !j.Puts || it.kind() != Folder && it.kind() != File || !j.stamp.Settled() {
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
