// Where the reader is on the page. Each step of the history keeps that, for Back and reload.

const SCROLL_PAUSE = 200; // milliseconds
let scrollTimer;

function writeHistory(method, url, place = null) {
  try {
    history[method](place, "", url);
  } catch {
    // A browser may limit how often the URL changes, and the page works without it.
  }
}

// The place is measured from the top of its section, since the label browser's height changes with the view.
function rememberPlace() {
  const top = (node) => node.getBoundingClientRect().top;
  const section = [...document.querySelectorAll("section")].findLast((each) => top(each) <= 1) ?? byId("top");
  writeHistory("replaceState", location.href, { id: section.id, top: top(section) });
}

// A new step of the history has no place yet, and starts at its section.
function goToPlace(section) {
  const { id, top } = history.state ?? { id: section, top: 0 };
  const target = id && byId(id);
  if (!target) return;
  scrollBy(0, target.getBoundingClientRect().top - top);
  target.querySelector("h2")?.focus({ preventScroll: true });
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(rememberPlace, SCROLL_PAUSE);
});
