// The label browser's controls.

const PAGE_SIZE = 25;
const FIELDS = { q: byId("search"), source: byId("filter"), only: byId("only"), sort: byId("sort") };
let view, matches, isTyping;

const todoKey = (todo) => `${todo.description}\n${todo.list}`;

function addSourceOptions() {
  const counts = new Map();
  for (const todo of todos) {
    for (const key of new Set(todo.labels.flatMap((label) => label.keys))) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  for (const option of FIELDS.source.querySelectorAll("optgroup option")) {
    option.text += ` (${number(counts.get(option.value) ?? 0)})`;
  }
}

function writeUrl(method) {
  writeHistory(method, hashOf("browser", view));
  linkSections();
}

function linkSections() {
  for (const link of document.querySelectorAll("a[data-section]")) link.href = hashOf(link.dataset.section, view);
}

function showPage() {
  const pages = Math.max(1, Math.ceil(matches.length / PAGE_SIZE));
  const page = Math.min(Math.max(Number.parseInt(view.page) || 1, 1), pages);
  const start = (page - 1) * PAGE_SIZE;
  const shown = matches.slice(start, start + PAGE_SIZE);
  const row = (todo) =>
    todoRow(todo, shownSource(view), view.sort, todoKey(todo) === view.open, (isOpen) => {
      view.open = isOpen ? todoKey(todo) : view.open === todoKey(todo) ? "" : view.open;
      writeUrl("replaceState");
    });
  view.page = String(page);
  byId("todos").replaceChildren(...shown.map(row));
  byId("status").textContent = shown.length
    ? `${number(start + 1)} to ${number(start + shown.length)} of ${number(matches.length)}`
    : "No to-dos match";
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === pages;
  byId("export").disabled = !shown.length;
}

function showView() {
  for (const [name, field] of Object.entries(FIELDS)) {
    if (field.value !== view[name]) field.value = view[name];
    if (field.selectedIndex < 0) field.value = view[name] = "";
  }
  if (!view.source) view.missed = "";
  Object.assign(byId("missed"), { checked: Boolean(view.missed), disabled: !view.source });
  byId("meaning").textContent = view.source && meaning(view.source);
  matches = todosInView(view);
  showPage();
}

// A search is one step of the history, however many keys it took.
function changeView(change, isTyped = false) {
  if (!isTyping) rememberPlace();
  view = { ...view, page: "1", open: "", ...change };
  showView();
  writeUrl(isTyped && isTyping ? "replaceState" : "pushState");
  isTyping = isTyped;
}

function turnPage(step) {
  changeView({ page: String(Number(view.page) + step) });
  byId("todos").querySelector("summary").focus();
}

function followUrl() {
  let section;
  [section, view] = readUrl();
  isTyping = false;
  showView();
  linkSections();
  goToPlace(section);
}

// The browser ignores a link to the URL that it is at, however far the reader has scrolled since.
function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  rememberPlace();
  writeHistory(link.hash === location.hash ? "replaceState" : "pushState", link.hash);
  followUrl();
}

function exportView() {
  const header = ["description", "list", "use", "kind", "label", "source", "confidence", "trains"];
  const labels = matches.flatMap((todo) => {
    const own = labelsOf(todo, shownSource(view));
    return (own.length ? own : [{ confidence: null }]).map((label) => ({ todo, ...label }));
  });
  const rows = byConfidence(labels, view.sort).map(({ todo, kind, text, source, confidence, trains }) => [
    ...[todo.description, todo.list, todo.use],
    ...[kind, text, source, confidence, trains],
  ]);
  downloadCsv("labels.csv", [header, ...rows]);
}

addSourceOptions();
for (const [name, field] of Object.entries(FIELDS)) {
  field.addEventListener(name === "q" ? "input" : "change", () => changeView({ [name]: field.value }, name === "q"));
}
byId("missed").addEventListener("change", () => changeView({ missed: byId("missed").checked ? "1" : "" }));
byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
byId("export").addEventListener("click", exportView);
document.addEventListener("click", followLink);
addEventListener("popstate", followUrl);
followUrl();
