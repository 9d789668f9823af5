// Package property checks the safety rules on random sequences of edits and commands, with the real binary.
//
// SKILLS_MANAGER_SEEDS=N runs N sequences in each scope instead of a few.
package property
