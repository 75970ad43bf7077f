// Which to-dos are in view. The URL holds it, as in #browser?q=milk&source=completions:template.

const DEFAULT_VIEW = { q: "", source: "", missed: "", only: "", sort: "", page: "1", open: "" };
const ONLY = new Map([
  ["corpus", (todo) => todo.inCorpus],
  ["outside", (todo) => !todo.inCorpus],
  ["validation", (todo) => todo.use === "validation"],
  ["held_out", (todo) => todo.use === "held_out"],
  ["marked", (todo) => marksOf(todo).length > 0],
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

const spellings = new Map();

// A text as the search compares it, without accents.
function searchable(text) {
  if (!spellings.has(text)) spellings.set(text, folded(text).normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize());
  return spellings.get(text);
}

// Lower is better, and -1 is no match. Only the labels in view are searched.
function matchRank(todo, phrase, source) {
  const description = searchable(todo.description);
  if (description === phrase) return 0;
  if (` ${description} `.includes(` ${phrase} `)) return 1;
  if (description.includes(phrase)) return 2;
  const others = [todo.list, ...labelsOf(todo, source).map((label) => label.text)].map(searchable);
  return others.includes(phrase) ? 3 : others.some((text) => text.includes(phrase)) ? 4 : -1;
}

// That of its first completion in this order: among the source's, if that is a source of completions.
function confidence(todo, source, order) {
  const labels = labelsOf(todo, source.startsWith("completions:") ? source : "completions:");
  return byConfidence(labels, order)[0]?.confidence ?? null;
}

// Whether a to-do could have a label of this kind or stage, and has none. A later source is not asked what an earlier
// one has answered, so a single source misses only what its whole stage does.
function isMissed(todo, source) {
  const key = source.startsWith("kind:") ? source : source.replace(/:.*/s, ":");
  const { stage } = GROUPS.find((group) => [`${group.stage}:`, `kind:${group.kind}`].includes(key)) ?? {};
  const isCompleted = completionsOf(todo).length > 0;
  const applies = { completions: Boolean(todo.tags), commonsense: isCompleted, frames: isCompleted }[stage] ?? true;
  return todo.inCorpus && applies && !labelsOf(todo, key).length;
}

function todosInView(view) {
  const [phrase, source] = [searchable(view.q), shownSource(view)];
  const isWanted = (todo) =>
    (!view.source || (view.missed ? isMissed(todo, view.source) : labelsOf(todo, view.source).length > 0)) &&
    (!view.only || ONLY.get(view.only)(todo));
  const ranked = todos.filter(isWanted).map((todo) => ({
    todo,
    sureness: view.sort ? confidence(todo, source, view.sort) : null,
    rank: phrase ? matchRank(todo, phrase, source) : 0,
  }));
  const compare = (a, b) =>
    (a.rank > 0) - (b.rank > 0) || compareConfidence(a.sureness, b.sureness, view.sort) || a.rank - b.rank;
  return ranked.filter(({ rank }) => rank >= 0).sort(compare).map(({ todo }) => todo);
}
