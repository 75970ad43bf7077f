// The label browser's controls.

const PAGE_SIZE = 25;
const FIELDS = { q: byId("search"), source: byId("filter"), only: byId("only"), sort: byId("sort") };
let view, matches, isTyping;

const todoKey = (todo) => `${todo.description}\n${todo.list}`;

function addSourceOptions() {
  const counts = new Map();
  for (const todo of todos) {
    for (const key of new Set(todo.labels.flatMap(({ stage, key }) => [`${stage}:`, key]))) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  for (const option of FIELDS.source.querySelectorAll("optgroup option")) {
    option.text += ` (${number(counts.get(option.value) ?? 0)})`;
  }
}

function writeUrl(method) {
  try {
    history[method](null, "", hashOf("browser", view));
  } catch {
    // A browser may limit how often the URL changes, and the view works without it.
  }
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
    todoRow(todo, shownSource(view), todoKey(todo) === view.open, (isOpen) => {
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
  const target = section && byId(section);
  if (!target) return;
  target.scrollIntoView();
  target.querySelector("h2")?.focus({ preventScroll: true });
}

function exportView() {
  const header = ["description", "list", "use", "kind", "label", "source", "confidence", "trains"];
  const rows = matches.flatMap((todo) => {
    const labels = labelsOf(todo, shownSource(view));
    const cells = labels.map((label) => [label.kind, label.text, label.source, label.confidence, label.trains]);
    return (cells.length ? cells : [Array(5).fill("")]).map((own) => [todo.description, todo.list, todo.use, ...own]);
  });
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
addEventListener("hashchange", followUrl);
followUrl();
