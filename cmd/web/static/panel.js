// The server renders everything. This script sends forms, puts the answers in place, and keeps the page fresh.
import { markStop } from "./grid.js";
import { morph } from "./morph.js";

const byId = (id) => document.getElementById(id);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const dialog = byId("dialog");

// ask returns an answer with its parsed body, or null when the panel is gone.
async function ask(url, options) {
  try {
    const response = await fetch(url, options);
    const page = parse(await response.text());
    byId("offline").hidden = response.status !== 403;
    return response.status === 403 ? null : { ok: response.ok, goTo: response.headers.get("Panel-Go"), page };
  } catch {
    byId("offline").hidden = false;
    return null;
  }
}

// Refreshing. Tools' folders are not watched, so a visible page also asks now and then, the less often the longer it takes.

let refreshing = null;
let outdated = false;
let nextPoll;
// A page that was asked for before an action ended may show what the action has since changed.
let lastAction = 0;

function refresh() {
  outdated = true;
  refreshing ??= (async () => {
    let took = 0;
    while (outdated) {
      outdated = false;
      const [url, began] = [location.href, performance.now()];
      const fresh = (await ask(url))?.page.getElementById("page");
      took = performance.now() - began;
      if (fresh && url === location.href && began >= lastAction) show(fresh);
    }
    refreshing = null;
    poll(took);
  })();
  return refreshing;
}

function show(fresh) {
  // Unsaved text outlives even its own skill.
  const draft = document.querySelector("[data-unsaved]");
  if (!draft || fresh.querySelector("[data-draft]")) morph(byId("page"), fresh);
  // A field that was once typed in no longer follows its markup by itself.
  const text = document.querySelector("[data-draft]:not([data-unsaved]) textarea");
  if (text && text.value !== text.defaultValue) text.value = text.defaultValue;
  settle();
}

function settle() {
  markStop();
  document.querySelectorAll("form[data-live]").forEach(check);
}

function poll(took) {
  clearTimeout(nextPoll);
  nextPoll = setTimeout(() => document.hidden || refresh(), Math.max(3000, 25 * took));
}

// Browsers allow few connections to one host, so only visible pages listen.
let events;
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL("events", document.baseURI));
  events.onmessage = refresh;
}

// Parts: each element of an answer takes the place of the one with its id.

function place(page) {
  for (const part of [...page.body.children]) {
    const old = byId(part.id);
    if (!old || (part.hasAttribute("data-keep") && old.isEqualNode(part))) continue;
    old.replaceWith(part);
    if (part.id === "drawer") {
      if (!dialog.open) dialog.showModal();
      part.querySelector("[data-dismiss]")?.focus();
    }
    if (part.hasAttribute("data-fades")) setTimeout(() => part.matches(":hover, :focus-within") || dismiss(part), 8000);
  }
}

function dismiss(toast) {
  toast.replaceChildren();
}

const post = (url, form, submitter) => ask(url, { method: "POST", body: new URLSearchParams(new FormData(form, submitter)) });

// check asks a live form's verdict on what it holds now.
let checks = 0;
async function check(form) {
  const turn = ++checks;
  const answer = await post(form.dataset.live, form);
  if (answer && turn === checks) place(answer.page);
}

async function send(form, submitter) {
  const sent = form.querySelector("textarea")?.value;
  const answer = await post(form.getAttribute("action"), form, submitter);
  lastAction = performance.now();
  if (answer?.goTo) return location.assign(new URL(answer.goTo, document.baseURI));
  if (answer) {
    if (!answer.page.getElementById("drawer")) dialog.close();
    if (answer.ok && sent === form.querySelector("textarea")?.value) delete form.dataset.unsaved;
    place(answer.page);
  }
  await refresh();
  form.removeAttribute("aria-busy");
  // The button that had the focus may be gone.
  if (document.activeElement === document.body) (byId("undo") ?? byId("review") ?? markStop())?.focus({ preventScroll: true });
}

addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.method !== "post" || form.hasAttribute("aria-busy")) return;
  if (form.hasAttribute("data-busy")) form.setAttribute("aria-busy", "true");
  send(form, event.submitter);
});

let typing;
addEventListener("input", ({ target: { form } }) => {
  if (form?.hasAttribute("data-draft")) form.dataset.unsaved = "";
  if (form?.hasAttribute("data-live")) {
    clearTimeout(typing);
    typing = setTimeout(() => check(form), 150);
  }
  if (form?.hasAttribute("data-filter")) {
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
    refresh();
  }
});

addEventListener("click", async (event) => {
  const control = event.target.closest("[data-part], [data-dismiss], [data-copy], [data-drop-draft]");
  if (event.target === dialog) dialog.close();
  if (!control) return;
  event.preventDefault();
  if (control.hasAttribute("data-part")) {
    const answer = await ask(control.href, { headers: { "Panel-Part": "1" } });
    if (answer) place(answer.page);
  } else if (control.hasAttribute("data-copy")) {
    const source = byId(control.dataset.copy);
    const label = control.querySelector("span");
    const wording = (label.dataset.wording ??= label.textContent);
    label.textContent = await navigator.clipboard.writeText(source.value ?? source.textContent).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (label.textContent = wording), 1500);
  } else if (control.closest("#toast")) {
    dismiss(byId("toast"));
  } else {
    dialog.close();
    if (control.hasAttribute("data-drop-draft")) {
      delete byId("editor").dataset.unsaved;
      refresh();
    }
  }
});

addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || !byId("editor")) return;
  event.preventDefault();
  byId("editor").requestSubmit();
});
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});
addEventListener("pagehide", () => events?.close());
addEventListener("pageshow", listen);
document.addEventListener("visibilitychange", () => {
  listen();
  if (!document.hidden) refresh();
});

settle();
poll(performance.now() / 2);
