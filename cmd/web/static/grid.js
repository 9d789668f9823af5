// The grid is one stop for Tab; the arrow keys move inside it.
const stops = (row) => [...row.querySelectorAll(".switch, .about a, td > .mark")];
let last = { row: 0, column: 0 };

const rows = () => [...document.querySelectorAll("#grid tbody tr")];
const clamp = (list, index) => list[Math.max(0, Math.min(index, list.length - 1))];

// markStop makes the place that was last visited the Tab stop, and returns it.
export function markStop() {
  const row = clamp(rows(), last.row);
  if (!row) return null;
  const here = stops(row);
  const stop = clamp(here, last.column).disabled ? here[1] : clamp(here, last.column);
  for (const old of document.querySelectorAll('#grid [tabindex="0"]')) old.tabIndex = -1;
  stop.tabIndex = 0;
  return stop;
}

addEventListener("focusin", ({ target }) => {
  const row = target.closest?.("#grid tbody tr");
  if (!row || !stops(row).includes(target)) return;
  last = { row: row.sectionRowIndex, column: stops(row).indexOf(target) };
  markStop();
});

const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -1e3], End: [0, 1e3] };

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inGrid = target.closest("#grid tbody");
  if (inGrid && moves[key]) {
    last = { row: last.row + moves[key][0], column: last.column + moves[key][1] };
    markStop().focus();
  } else if (inGrid && (key === "?" || (key === " " && target.matches("a.mark")))) {
    target.closest("td")?.querySelector("[data-part]").click();
  } else if (key === "ArrowDown" && target.id === "search") {
    last.row = 0;
    markStop()?.focus();
  } else if (key === "/" && !target.closest("input, textarea, select, dialog")) {
    document.getElementById("search")?.focus();
  } else {
    return;
  }
  event.preventDefault();
});
