package fault

// Command spells a command line to suggest, for a project or for the user.
func Command(args string, project bool) string {
	if project {
		return "skills-manager " + args + " --project"
	}
	return "skills-manager " + args
}
