// Unpacks what browser.py wrote.

const data = JSON.parse(byId("data").textContent);
const { pool } = data;
const facets = new Map(data.head.facets);
const unpacked = new Map();

function labelAt(position) {
  if (!unpacked.has(position)) {
    const [origin, text, ...details] = pool[position];
    const [stage, source, kind, trains] = pool[origin];
    const [from = null, note = null, confidence = null, elements = null] = details.map((at) => pool[at]);
    const key = `${stage}:${source}`;
    const keys = [key, `${stage}:`, `kind:${kind}`];
    unpacked.set(position, { stage, source, key, keys, kind, trains, text, from, note, confidence, elements });
  }
  return unpacked.get(position);
}

const todos = data.todos.map(([description, list, where, tags, labels]) => ({
  description,
  list: pool[list],
  use: pool[where][0],
  inCorpus: pool[where][1],
  tags: tags && [tags[0], pool[tags[1]], pool[tags[2]]],
  labels: labels.map(labelAt),
}));

const todosByDescription = grouped(todos, (todo) => todo.description);
const completionsOf = (todo) => todo.labels.filter((label) => label.stage === "completions");

// These kinds of label belong to a completion, and so to every to-do that has it.
const DERIVED_KINDS = ["need", "intent", "frame"];

// A source's key is "stage:name", since names recur. "stage:" is all of a stage's sources, and "kind:place" all of a kind's.
const isFrom = (label, key) => label.keys.includes(key);

function meaning(key) {
  const [, stage, source] = key.match(/^([^:]*):?(.*)$/s);
  const { stages, sources } = data.head.glossary;
  const own = (entries, name) => (entries && Object.hasOwn(entries, name) ? entries[name] : null);
  const entry = source ? (own(own(sources, stage), source) ?? own(sources.any, source)) : own(stages, stage);
  return entry ? `${entry[0]} Example: ${entry[1]}` : "";
}
