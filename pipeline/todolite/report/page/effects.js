// What the marks will do in the next run. The rules are those of Review.revise and Precedence in labels/.

const MAX_NAMED = 3; // of the other to-dos that a mark changes
const todosByCompletion = grouped(
  todos.flatMap((todo) => completionsOf(todo).map(({ text }) => ({ text, todo }))),
  ({ text }) => text,
);
let marksByDescription, marksByCompletion;

// A verdict holds for each completion that a to-do keeps, and an addition goes to the best, unless a written one leads.
function completionsReached(mark) {
  const reached = (todo) => {
    const fates = completionsOf(todo).map((label) => ({ text: label.text, removal: removingMark(todo, label) }));
    const next = fates.filter(({ removal }) => !removal || removal.correction);
    return next.slice(0, mark.label ? Infinity : 1).filter(({ removal }) => !removal);
  };
  return DERIVED_KINDS.includes(mark.kind) ? todosOf(mark).flatMap(reached).map(({ text }) => text) : [];
}

function indexMarks() {
  const marks = allMarks();
  marksByDescription = grouped(marks, (mark) => mark.description);
  const pairs = marks.flatMap((mark) => completionsReached(mark).map((text) => ({ text, mark })));
  marksByCompletion = grouped(pairs, ({ text }) => text);
}

const marksOf = (todo) => (marksByDescription.get(todo.description) ?? []).filter((mark) => isAbout(mark, todo));
const verdictOn = (label, marks) => marks.findLast((mark) => mark.kind === label.kind && mark.label === label.text);

// Of these marks, the one that judges the label wrong, or the addition that replaces it.
function overruling(label, marks) {
  const own = marks.filter((mark) => mark.kind === label.kind);
  if (own.some((mark) => folded(mark.correction) === label.text)) return undefined;
  const judged = verdictOn(label, own);
  return judged ? judged.verdict === "wrong" && judged : own.find((mark) => !mark.label);
}

// What a list adds to a wrong completion does not mend it.
function wrongBase(label, marks) {
  if (!label.source.endsWith("template") || verdictOn(label, marks)) return undefined;
  const wrong = marks.filter((mark) => mark.kind === "completion" && mark.verdict === "wrong");
  return wrong.find((mark) => label.text.startsWith(`${mark.label} `));
}

// A label that was inferred from completions goes once each of them has lost it, or is gone itself.
function throughCompletions(todo, label) {
  const completions = completionsOf(todo);
  const causes = (label.from ?? []).map((at) => {
    const shared = (marksByCompletion.get(completions[at]?.text) ?? []).map(({ mark }) => mark);
    return overruling(label, shared) || (completions[at] && removingMark(todo, completions[at]));
  });
  return causes.every(Boolean) && causes[0];
}

// The mark because of which the to-do will lose the label, if there is one.
function removingMark(todo, label) {
  if (label.source === "correction") return undefined;
  const marks = marksOf(todo);
  return overruling(label, marks) || wrongBase(label, marks) || throughCompletions(todo, label);
}

function whyRemoved(todo, label, mark) {
  if (!isAbout(mark, todo)) return `goes with a mark on ${quoted(mark.description)}, which has the same completion`;
  if (mark.kind !== label.kind && label.stage === "facets") return "is inferred anew from the next best completion";
  if (mark.kind !== label.kind) return "goes with its completion";
  if (!mark.label) return `replaced by ${quoted(mark.correction)}`;
  return mark.label === label.text ? "" : "goes with the completion that it extends";
}

function keepsCompletion(todo) {
  const isWritten = marksOf(todo).some((mark) => mark.kind === "completion" && mark.correction);
  return isWritten || completionsOf(todo).some((label) => !removingMark(todo, label));
}

// Says what a waiting mark does beyond the label that it names, whether or not those labels are in view.
function sideEffects(mark) {
  if (!changes.has(markKey(mark)) || mark.verdict === "right") return "";
  const own = todosOf(mark);
  if (DERIVED_KINDS.includes(mark.kind) && !own.some(keepsCompletion)) return "It has no effect without a completion.";
  const lost = (todo) => todo.labels.filter((label) => removingMark(todo, label) === mark);
  const labels = own.flatMap(lost).filter(({ kind, text }) => kind !== mark.kind || text !== mark.label);
  const names = [...new Set(labels.map(({ kind, text }) => `${kind} ${quoted(text)}`))];
  const sharing = completionsReached(mark).flatMap((text) => todosByCompletion.get(text).map(({ todo }) => todo));
  const others = [...new Set(sharing)].filter((todo) => !own.includes(todo) && (!mark.label || lost(todo).length));
  const places = others.map((todo) => `${quoted(todo.description)} on ${todo.list}`);
  return [
    names.length ? `It also removes ${listed(names)}.` : "",
    others.length ? `It also holds for ${listed(places, MAX_NAMED)}, through the same completion.` : "",
  ].join(" ").trim();
}

document.addEventListener("marks", indexMarks);
indexMarks();
