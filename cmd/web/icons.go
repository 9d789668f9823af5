package web

import "html/template"

// icon draws a named shape on a 16 by 16 grid. Every state has its own, so that none is told by colour alone.
func icon(name string) template.HTML {
	return template.HTML(`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="` + iconPath(name) + `"/></svg>`)
}

func iconPath(name string) string {
	const ring = "M8 1.75a6.25 6.25 0 1 0 .01 0"
	switch name {
	case "current":
		return "M3.5 8.5l3 3 6-7"
	case "pending":
		return ring + "M8 4.75V8l2.25 1.5"
	case "install", "create":
		return "M8 3.5v9M3.5 8h9"
	case "remove":
		return "M3.5 8h9"
	case "update", "sync":
		return "M13.25 7A5.4 5.4 0 0 0 3.5 4.75M3 2v3h3M2.75 9a5.4 5.4 0 0 0 9.75 2.25M13 14v-3h-3"
	case "edited":
		return "M2.75 13.25l.75-3 7.5-7.5 2.25 2.25-7.5 7.5zM9.5 4.25l2.25 2.25"
	case "conflict":
		return "M8 2.25l6.25 11H1.75zM8 6.5v3M8 11.4v.1"
	case "failed", "close":
		return "M4 4l8 8M12 4l-8 8"
	case "leaked":
		return "M8 2C6 4.6 3.75 7 3.75 9.75a4.25 4.25 0 0 0 8.5 0C12.25 7 10 4.6 8 2z"
	case "excluded":
		return "M8 5.5a2.5 2.5 0 1 0 .01 0"
	case "locked":
		return "M5.5 10.5l5-5"
	case "search":
		return "M7 2.5a4.5 4.5 0 1 0 .01 0M10.5 10.5l3 3"
	case "undo", "restore":
		return "M5.5 3l-3 3 3 3M2.75 6H10a3.5 3.5 0 0 1 0 7H7"
	case "theme":
		return "M13.5 9.5a5.75 5.75 0 1 1-7-7 4.75 4.75 0 0 0 7 7z"
	case "download", "behind":
		return "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10"
	case "ahead":
		return "M8 13.5v-8M4.5 9L8 5.5 11.5 9M3 2.5h10"
	case "copy":
		return "M5.75 5.75h7.5v7.5h-7.5zM10.25 3.5v-.75h-7.5v7.5h.75"
	case "file":
		return "M3.75 1.75h5l3.5 3.5v9h-8.5zM8.5 2v3.5H12"
	case "library":
		return "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3"
	}
	return ring + "M8 7.5v3.5M8 5v.1"
}
