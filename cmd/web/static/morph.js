// morph makes a live element look like a fresh one, and keeps focus, scrolling and what was typed.
export function morph(live, fresh) {
  for (const name of new Set([...live.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "aria-busy" || value === live.getAttribute(name)) continue;
    if (value === null) live.removeAttribute(name);
    else live.setAttribute(name, value);
  }
  const ids = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...live.children]) if (child.id && !ids.has(child.id)) child.remove();

  let at = live.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = child.id ? [...live.children].find((other) => other.id === child.id) : at?.id ? null : at;
    if (twin?.nodeName !== child.nodeName) {
      live.insertBefore(child, at);
      continue;
    }
    // What stands before the twin goes, rather than the twin moving: a moved element loses focus.
    while (at && at !== twin) at = removed(at);
    if (at) at = at.nextSibling;
    else live.append(twin);
    if (twin.nodeType !== Node.ELEMENT_NODE) {
      if (twin.data !== child.data) twin.data = child.data;
    } else if (!twin.matches("[data-keep], [data-unsaved]")) morph(twin, child);
  }
  while (at) at = removed(at);
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
