// Which to-dos are in view. The URL holds it, as in #browser?q=milk&source=completions:template.

const DEFAULT_VIEW = { q: "", source: "", missed: "", only: "", sort: "", page: "1", open: "" };
const ONLY = new Map([
  ["corpus", (todo) => todo.inCorpus],
  ["outside", (todo) => !todo.inCorpus],
  ["validation", (todo) => todo.use === "validation"],
  ["held_out", (todo) => todo.use === "held_out"],
  ["marked", (todo, marks) => marks.get(todo.description)?.some((mark) => isAbout(mark, todo))],
]);

function readUrl() {
  const [, section, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const given = new URLSearchParams(query);
  const entries = Object.entries(DEFAULT_VIEW).map(([name, value]) => [name, given.get(name) ?? value]);
  return [section, Object.fromEntries(entries)];
}

function hashOf(section, view) {
  const query = String(new URLSearchParams(Object.entries(view).filter(([name, value]) => value !== DEFAULT_VIEW[name])));
  return `#${section}${query && `?${query}`}`;
}

// The source whose labels the rows show. The to-dos that a source missed show what they have.
const shownSource = (view) => (view.missed ? "" : view.source);

// Lower is better, and -1 is no match. Only the labels in view are searched.
function matchRank(todo, phrase, source) {
  const description = todo.description.toLowerCase();
  if (description === phrase) return 0;
  if (` ${description} `.includes(` ${phrase} `)) return 1;
  if (description.includes(phrase)) return 2;
  const others = [todo.list, ...labelsOf(todo, source).map((label) => label.text)].map((text) => text.toLowerCase());
  return others.includes(phrase) ? 3 : others.some((text) => text.includes(phrase)) ? 4 : -1;
}

// That of its surest completion: among the source's, if that is a source of completions.
function confidence(todo, source) {
  const labels = labelsOf(todo, source.startsWith("completions:") ? source : "completions:");
  const known = labels.map((label) => label.confidence).filter((each) => each !== null);
  return known.length ? Math.max(...known) : null;
}

function todosInView(view) {
  const [phrase, source] = [folded(view.q.trim()), shownSource(view)];
  const marks = grouped(allMarks(), (mark) => mark.description);
  const has = (todo) => todo.labels.some((label) => isFrom(label, view.source));
  const isWanted = (todo) =>
    (!view.source || (view.missed ? todo.inCorpus && !has(todo) : has(todo))) &&
    (!view.only || ONLY.get(view.only)(todo, marks));
  const sign = { low: 1, high: -1 }[view.sort];
  const ranked = todos.filter(isWanted).map((todo) => {
    const sureness = sign ? confidence(todo, source) : 0;
    const order = sureness === null ? 2 : (sign ?? 0) * sureness; // those with none come last
    return { todo, order, rank: phrase ? matchRank(todo, phrase, source) : 0 };
  });
  const compare = (a, b) => (sign ? (a.rank > 0) - (b.rank > 0) || a.order - b.order : 0) || a.rank - b.rank;
  return ranked.filter(({ rank }) => rank >= 0).sort(compare).map(({ todo }) => todo);
}
