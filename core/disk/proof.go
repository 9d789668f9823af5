package disk

import "github.com/skills-manager/skills-manager/core/parallel"

// dropHastyProofs forgets the proofs of files that were staged in this very tick of the
// clock: once they are published, an edit in the same tick would get the same stamp.
func dropHastyProofs(jobs []*job) {
	for _, j := range jobs {
		if j.stamp.Sum != 0 && !j.stamp.Settled() {
			j.stamp.Sum = 0
		}
	}
}

// vouch hands on a proof of each copy that was made. Those without a stamp from staging are read back.
func (b *batch) vouch(jobs []*job) {
	proofs := make([]Proof, len(jobs))
	parallel.Each(len(jobs), func(i int) {
		j := jobs[i]
		it := j.changes[0].After
		if !j.made || !j.Puts || it.kind() != Folder && it.kind() != File {
			return
		}
		if j.stamp.Sum == 0 {
			if state, err := look(j.Path, b.hashing(j), it); err == nil && state.Holds(it) {
				j.stamp = state.stamp
			}
		}
		if j.stamp.Sum != 0 {
			proofs[i] = proofOf(j.stamp, it.Content)
		}
	})
	for _, proof := range proofs {
		if proof != 0 {
			b.tx.Proofs = append(b.tx.Proofs, proof)
		}
	}
}
