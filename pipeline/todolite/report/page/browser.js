"use strict";
// The data comes from browser.py. Text reaches the page only as text nodes, never as markup.

const PAGE_SIZE = 25;
const byId = (id) => document.getElementById(id);
const { filters, frames, todos } = JSON.parse(byId("data").textContent);
let matches = todos;
let start = 0;

const number = (value) => value.toLocaleString("en-US");
const decimal = (value) => (value === null ? "unknown" : value.toFixed(2));

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function tagTable([tokens, before, changed, source, verb]) {
  const after = changed ?? before;
  const row = (name, texts, marks = []) =>
    element("tr", "", element("th", "", name), ...texts.map((text, at) => element("td", marks[at], text)));
  const marks = after.map((tag, at) => (tag === before[at] ? "" : "changed"));
  const table = element("table", "", row("Tokens", tokens), row("Tags before", before), row("Tags after", after, marks));
  const note = `Tags from: ${source}. ${verb === null ? "No verb." : `Verb: ${verb}.`}`;
  return [element("div", "scroll", table), element("p", "note", note)];
}

function frameLabel([target, position]) {
  const [name, source, core, noncore] = frames[position];
  const weighted = noncore.map(([each, weight]) => `${each}\u00a0${decimal(weight)}`);
  return [
    element("div", "", name, element("span", "note", ` from “${target}” · ${source}`)),
    element("div", "note", `Core, weight 1: ${core.join(", ") || "none"}`),
    element("div", "note", `Non-core: ${weighted.join(", ") || "none"}`),
  ];
}

function completionCard([text, source, confidence, evidence, needs, intents, evoked]) {
  const entry = (name, ...content) => [element("dt", "", name), element("dd", "", ...content)];
  const origin = [source, `confidence ${decimal(confidence)}`, evidence].filter(Boolean).join(" · ");
  const labels = [
    ...entry("Needs", needs.join(" · ") || "none"),
    ...entry("Intents", intents.join(" · ") || "none"),
    ...(evoked.length ? evoked.flatMap((frame) => entry("Frame", ...frameLabel(frame))) : entry("Frame", "none")),
  ];
  return element("div", "completion", element("h4", "", text), element("div", "note", origin), element("dl", "", ...labels));
}

function todoLabels(todo) {
  const use = todo.split ? `In the dataset, for ${todo.split === "train" ? "training" : todo.split}.` : "Not in the dataset.";
  const parse = todo.parse ? tagTable(todo.parse) : [];
  return element("div", "labels", ...parse, element("p", "note", use), ...todo.completions.map(completionCard));
}

function todoRow(todo) {
  const [first] = todo.completions;
  const summary = element(
    "summary",
    "",
    element("span", "description", todo.text),
    element("span", "note", todo.list),
    element("span", first ? "" : "note", first ? first[0] : "no label"),
    element("span", "note", first ? first[1] : ""),
  );
  return element("details", "", summary, todoLabels(todo));
}

function searchable(todo) {
  const labels = todo.completions.flatMap(([text, , , , needs, intents, evoked]) => [
    text,
    ...needs,
    ...intents,
    ...evoked.map(([, position]) => frames[position][0]),
  ]);
  return [todo.text, todo.list, ...labels].join("\n").toLowerCase();
}

function showFrom(first) {
  start = first;
  const page = matches.slice(start, start + PAGE_SIZE);
  const end = start + page.length;
  byId("todos").replaceChildren(...page.map(todoRow));
  byId("status").textContent = page.length
    ? `${number(start + 1)} to ${number(end)} of ${number(matches.length)}`
    : "No to-dos match";
  byId("previous").disabled = start === 0;
  byId("next").disabled = end >= matches.length;
}

function search() {
  const phrase = byId("search").value.trim().toLowerCase();
  const filter = byId("filter").value;
  const found = todos.filter(
    (todo) =>
      (filter === "" || todo.filters.includes(Number(filter))) &&
      (todo.searchable ??= searchable(todo)).includes(phrase),
  );
  // A to-do that holds the phrase itself comes before those that only have it in a label.
  const isDirect = (todo) => todo.text.toLowerCase().includes(phrase);
  matches = [...found.filter(isDirect), ...found.filter((todo) => !isDirect(todo))];
  showFrom(0);
}

filters.forEach((name, position) => {
  const count = todos.filter((todo) => todo.filters.includes(position)).length;
  if (count) byId("filter").add(new Option(`${name} (${number(count)})`, position));
});
byId("search").addEventListener("input", search);
byId("filter").addEventListener("change", search);
byId("previous").addEventListener("click", () => showFrom(start - PAGE_SIZE));
byId("next").addEventListener("click", () => showFrom(start + PAGE_SIZE));
showFrom(0);
