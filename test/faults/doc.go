// Package faults runs the real binary into failures, kills, full disks, races and damaged state.
//
// A seeded part of the trials runs by default, and all of them with SKILLS_MANAGER_FAULTS=all.
package faults
