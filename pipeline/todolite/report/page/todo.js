// One to-do of the browser: its row, and what the row opens to.

const USES = {
  train: "It is a training example.",
  validation: "It is a validation row: it measures the loss, and is not trained on in the main phase.",
  held_out: "It is held out, so that the encoder can be scored on it. None of its labels trains.",
  partly: "It is not in the data set, so only its facets, list and topic can train.",
};
const USE_BADGES = { validation: "validation", held_out: "held out" };
const GROUPS = [
  ...[...facets.keys()].map((kind) => ({ stage: "facets", kind, title: kind })),
  { stage: "completions", kind: "completion", title: "completions" },
  { stage: "commonsense", kind: "need", title: "needs" },
  { stage: "commonsense", kind: "intent", title: "intents" },
  { stage: "frames", kind: "frame", title: "frames" },
  { stage: "lists", kind: "list", title: "list", isFixed: true },
  { stage: "topics", kind: "topic", title: "topic", isFixed: true },
];

const labelsOf = (todo, source) => todo.labels.filter((each) => (source ? isFrom(each, source) : each.stage !== "parse"));

// Compares two confidences for the order "low" or "high". Those that are unknown come last in both.
const compareConfidence = (a, b, order) => (a === null) - (b === null) || (order === "low" ? a - b : b - a);
const byConfidence = (items, order) =>
  order ? items.toSorted((a, b) => compareConfidence(a.confidence, b.confidence, order)) : items;

function sourceBadge({ source, key }) {
  const badge = element("span", source === "correction" ? "source own" : "source", source);
  badge.title = meaning(key);
  return badge;
}

function tagTable(todo) {
  const [tokens, before, after] = todo.tags;
  const parse = todo.labels.find((label) => label.stage === "parse");
  const row = (name, texts, marks = []) =>
    element("tr", "", element("th", "", name), ...texts.map((text, at) => element("td", marks[at], text)));
  const marks = after.map((tag, at) => (tag === before[at] ? "" : "changed"));
  const table = element("table", "", row("Tokens", tokens), row("Tags before", before), row("Tags after", after, marks));
  const verb = element("p", "note", parse.text ? `Verb: ${parse.text} ` : "No verb ", sourceBadge(parse));
  return element("div", "kind", element("h4", "", "parse"), element("div", "", verb, element("div", "scroll", table)));
}

function labelRow(todo, label, isFixed, painters) {
  const isIdle = !label.trains && todo.use !== "held_out";
  const sureness = label.confidence !== null && `confidence ${decimal(label.confidence)}`;
  const note = element("span", "note", [sureness, label.note, isIdle && "does not train"].filter(Boolean).join(" · "));
  const what = element("span", "what", element("span", "text", label.text), sourceBadge(label), note);
  const row = element("div", "label", what);
  if (!isFixed && label.source !== "correction") row.append(...verdictControls(todo, label, row, painters));
  const removal = what.appendChild(element("span", "note removal"));
  painters.push(() => {
    const mark = removingMark(todo, label);
    row.classList.toggle("removed", Boolean(mark));
    removal.textContent = mark ? whyRemoved(todo, label, mark) : "";
  });
  if (label.elements) {
    const [core, noncore] = label.elements;
    const weighted = noncore.map(([name, weight]) => `${name}\u00a0${decimal(weight)}`);
    const text = `Core elements, weight 1: ${core.join(", ") || "none"}. Non-core: ${weighted.join(", ") || "none"}.`;
    row.append(element("div", "note elements", text));
  }
  return row;
}

function kindGroup(todo, { stage, kind, title, isFixed }, shown, painters) {
  const isOwn = (label) => label.stage === stage && label.kind === kind;
  const rows = shown.filter(isOwn).map((label) => labelRow(todo, label, isFixed, painters));
  const none = element("div", "note none", "–");
  const body = element("div", "", ...rows, !rows.length && none);
  const group = element("div", "kind", element("div", "heading", element("h4", "", title)), body);
  Object.assign(group, { role: "group", ariaLabel: title });
  if (!isFixed) {
    const add = addControl(todo, kind, group);
    group.firstChild.append(add);
    body.append(otherMarks(kind, todo.labels.filter(isOwn), add, painters));
    painters.push(() => {
      add.disabled = DERIVED_KINDS.includes(kind) && !keepsCompletion(todo);
      none.textContent = add.disabled ? "Add a completion first." : "–";
    });
  }
  return group;
}

function sourceMeanings(labels) {
  const entries = [...grouped(labels, (label) => label.key)].flatMap(([key, [{ stage, source }]]) => [
    element("dt", "", `${stage}: ${source}`),
    element("dd", "", meaning(key) || "No definition."),
  ]);
  const title = element("summary", "", "What these sources are");
  return entries.length > 0 && element("details", "glossary", title, element("dl", "", ...entries));
}

// With a source, only its labels are shown until the reader asks for all.
function todoPanel(todo, source) {
  const shown = source ? labelsOf(todo, source) : todo.labels;
  const painters = [];
  const has = ({ stage, kind }) => shown.some((label) => label.stage === stage && label.kind === kind);
  // A correction matches a to-do that was parsed. One of a facet matches any of the corpus, or an example with facets.
  const applies = ({ stage }) => (stage === "facets" ? todo.inCorpus || labelsOf(todo, "facets:").length > 0 : todo.tags);
  const inView = GROUPS.filter((group) => has(group) || (!source && applies(group)));
  const groups = inView.map((group) => kindGroup(todo, group, shown, painters));
  const use = element("p", "note use", !todo.inCorpus && "An example from outside the corpus. ", USES[todo.use]);
  const tags = shown.some((label) => label.stage === "parse") && tagTable(todo);
  const panel = element("div", "labels", use, ...groups, tags, sourceMeanings(shown));
  if (source) {
    const showAll = () => {
      const whole = todoPanel(todo, "");
      panel.replaceWith(whole);
      whole.querySelector("button").focus();
    };
    panel.append(button("Show all its labels", todo.description, showAll));
  }
  panel.paint = () => painters.forEach((paint) => paint(marksOf(todo)));
  panel.paint();
  return panel;
}

// In an order by confidence, a row leads with the completion that gave it its place.
function briefLabels(todo, source, order) {
  const labels = byConfidence(labelsOf(todo, source), order);
  const first = (stage) => labels.filter((label) => label.stage === stage);
  const firstValues = [...grouped(first("facets"), (label) => label.kind).values()].map(([label]) => label);
  const leading = [...first("completions").slice(0, 1), ...firstValues];
  const shown = source ? labels : leading.length ? leading : labels.slice(0, 1);
  const lines = [...grouped(shown, (label) => label.key).values()].map((own) => {
    const text = ({ stage, kind, text, confidence }) =>
      ({ completions: `${text} (${decimal(confidence)})`, topics: text })[stage] ?? `${kind}: ${text || "none"}`;
    return element("span", "", `${own.map(text).join(" · ")} `, sourceBadge(own[0]));
  });
  return element("span", "brief", ...lines, !lines.length && element("span", "note", "no label"));
}

function markBadge(todo) {
  const badge = element("span", "marked");
  badge.paint = () => {
    const sizes = grouped(marksOf(todo), (mark) => mark.verdict || "added");
    badge.textContent = [...sizes].map(([verdict, own]) => `${own.length} ${verdict}`).join(", ");
    badge.hidden = !sizes.size;
  };
  badge.paint();
  return badge;
}

function todoRow(todo, source, order, isOpen, onToggle) {
  const badge = USE_BADGES[todo.use] ?? (!todo.inCorpus && "example");
  const list = element("span", "note", element("span", "list", todo.list), badge && element("span", "use-badge", badge));
  const description = element("span", "", element("span", "description", todo.description), markBadge(todo));
  const summary = element("summary", "", description, list, briefLabels(todo, source, order));
  const row = element("details", "todo", summary);
  const fill = () => row.children.length === 1 && row.append(todoPanel(todo, source));
  summary.addEventListener("click", () => {
    fill();
    onToggle(!row.open);
  });
  row.addEventListener("toggle", fill);
  if (isOpen) fill();
  row.open = isOpen;
  return row;
}

document.addEventListener("marks", () => document.querySelectorAll(".labels, .marked").forEach((node) => node.paint()));
