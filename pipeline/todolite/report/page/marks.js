// A mark is a row of corrections.csv. The reader's changes lie over the project's own rows.

const MARK_COLUMNS = ["description", "list", "kind", "label", "verdict", "correction"];
const STORAGE_KEY = `todolite.marks:${location.pathname}`;
const EDITION_KEY = `todolite.edition:${location.pathname}`;
const asMark = (cells) => Object.fromEntries(MARK_COLUMNS.map((name, at) => [name, cells[at]]));
const cellsOf = (mark) => MARK_COLUMNS.map((name) => mark[name]);
// As core/normalise.py spells a typed label.
const folded = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/[‘’‚‛ʼ]/g, "'").replace(/[“”„‟]/g, '"').trim().replace(/\s+/g, " ");
const markKey = ({ description, list, kind, label, correction }) =>
  JSON.stringify([description, list, kind, label, label ? "" : folded(correction)]);

const savedMarks = grouped((data.corrections ?? []).map(asMark), markKey);
const changes = new Map(); // by key: the mark, and whether it is undone
let canStore = true;

function changesNothing({ mark, isUndone }) {
  const saved = savedMarks.get(markKey(mark));
  if (isUndone || !saved) return isUndone && !saved;
  return saved.every((each) => each.verdict === mark.verdict && folded(each.correction) === folded(mark.correction));
}

function record(change) {
  if (changesNothing(change)) changes.delete(markKey(change.mark));
  else changes.set(markKey(change.mark), change);
}

function loadChanges() {
  if (!canStore) return;
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
    changes.clear();
    for (const [isUndone, ...cells] of stored) {
      const isWhole = cells.length === MARK_COLUMNS.length && cells.every((cell) => typeof cell === "string");
      if (isWhole) record({ mark: asMark(cells), isUndone });
    }
  } catch {
    changes.clear();
  }
}

// Another tab may have stored marks since this one loaded.
function editChanges(edit) {
  loadChanges();
  edit();
  try {
    const stored = [...changes.values()].map(({ mark, isUndone }) => [isUndone, ...cellsOf(mark)]);
    localStorage.setItem(EDITION_KEY, data.edition);
    localStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  } catch {
    canStore = false;
  }
  document.dispatchEvent(new Event("marks"));
}

const setMark = (mark) => editChanges(() => record({ mark, isUndone: false }));
const undoMark = (mark) => editChanges(() => record({ mark, isUndone: true }));
const dropChange = (mark) => editChanges(() => changes.delete(markKey(mark)));

function allMarks() {
  const saved = [...savedMarks].flatMap(([key, marks]) => (changes.has(key) ? [] : marks));
  return [...saved, ...[...changes.values()].filter((each) => !each.isUndone).map((each) => each.mark)];
}

const todosOf = (mark) => (todosByDescription.get(mark.description) ?? []).filter((todo) => isAbout(mark, todo));
const isAbout = (mark, todo) => mark.description === todo.description && ["", todo.list].includes(mark.list);

function describeMark({ kind, label, verdict, correction }) {
  if (!label) return `${kind}: “${correction}” is added`;
  return `${kind}: “${label}” is ${verdict}${correction && `, and should be “${correction}”`}`;
}

// Another tab has marked a label, or has opened a later run's report, whose corrections this one's download would lack.
addEventListener("storage", ({ key, newValue }) => {
  if (key === EDITION_KEY && newValue !== data.edition) return location.reload();
  loadChanges();
  document.dispatchEvent(new Event("marks"));
});
editChanges(() => {}); // forgets the changes that the project has taken in
