// The controls with which a reader judges a label, or gives the right one.

function newMark(todo, kind, label, verdict, correction) {
  return { description: todo.description, list: todo.list, kind, label, verdict, correction };
}

// A menu if the kind has fixed values, and else a text box. Each edit is passed on at once, without Save.
function correctionForm(kind, name, onEdit, onSave = () => {}) {
  const choices = kind === "frame" ? data.head.frames : facets.get(kind);
  const field = element(choices?.length ? "select" : "input");
  if (choices?.length) field.append(new Option("Choose…", ""), ...choices.map((each) => new Option(each, each)));
  else Object.assign(field, { type: "text", maxLength: 500, autocomplete: "off", autocapitalize: "none" });
  const fault = element("span", "note fault");
  const form = element("form", "correction", element("label", "", element("span", "note", name), field));
  form.append(element("button", "", "Save"), fault);
  field.addEventListener("input", () => {
    const text = field.value.trim();
    const isValid = !text || choices || /\p{L}/u.test(text);
    fault.textContent = isValid ? "" : `This is not saved: write the ${kind} in words.`;
    field.setCustomValidity(fault.textContent);
    onEdit(isValid ? text : "");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSave();
  });
  return [form, field];
}

// The last correction of each label, which Wrong brings back after Right.
const typed = new Map();

// Returns the controls. `painters` gets a function that brings them in line with the to-do's marks.
function verdictControls(todo, label, row, painters) {
  const subject = `${label.kind} ${label.text}`;
  const mark = (verdict, correction = "") => newMark(todo, label.kind, label.text, verdict, correction);
  const key = markKey(mark("wrong"));
  let current, form, field, inField;
  const toggle = (verdict) => () =>
    current?.verdict === verdict ? undoMark(current) : setMark(mark(verdict, verdict === "wrong" ? typed.get(key) : ""));
  const right = button("Right", subject, toggle("right"));
  const wrong = button("Wrong", subject, toggle("wrong"));
  const [fixed, effects] = [element("span", "fixed"), element("span", "note effects")];
  row.firstChild.append(fixed);
  const edit = (text) => {
    inField = folded(text) === folded(label.text) ? "" : text;
    setMark(mark("wrong", inField));
  };
  painters.push((marks) => {
    current = verdictOn(label, marks.filter((each) => each.list)) ?? verdictOn(label, marks);
    row.dataset.verdict = current?.verdict ?? "";
    right.ariaPressed = current?.verdict === "right";
    wrong.ariaPressed = current?.verdict === "wrong";
    fixed.textContent = current?.correction ? `→ ${current.correction}` : "";
    effects.textContent = current ? sideEffects(current) : "";
    if (current?.verdict !== "wrong") {
      form?.remove();
      form = inField = null;
      return;
    }
    if (!form) {
      [form, field] = correctionForm(label.kind, `The right ${label.kind}, if you know it`, edit);
      row.append(form);
    }
    typed.set(key, current.correction);
    if (current.correction !== inField) field.value = inField = current.correction; // as after an edit in another tab
  });
  return [element("span", "verdicts", right, wrong), effects];
}

function addControl(todo, kind, group) {
  let form, draft;
  const edit = (text) =>
    editChanges(() => {
      if (draft) changes.delete(markKey(draft));
      const mark = newMark(todo, kind, "", "", text);
      draft = text && !changes.has(markKey(mark)) && mark; // typing on must not take back an earlier addition
      if (draft) record({ mark, isUndone: false });
    });
  const close = () => {
    form.remove();
    form = draft = null;
    add.ariaExpanded = false;
    add.focus();
  };
  const add = button("Add", kind, () => {
    if (form) return close();
    let field;
    [form, field] = correctionForm(kind, `The right ${kind}, which replaces those not marked right`, edit, close);
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      edit("");
      close();
    });
    group.firstChild.after(form);
    add.ariaExpanded = true;
    field.focus();
  });
  add.ariaExpanded = false;
  return add;
}

function markRow(what, note, effects, onUndo) {
  const parts = [element("span", "fixed", what), element("span", "note", note), element("span", "note effects", effects)];
  return element("div", "mark", element("span", "what", ...parts), button("Undo", what, onUndo));
}

// The marks of one kind that no label in view stands for: additions, and verdicts on labels that are gone.
function otherMarks(kind, labels, add, painters) {
  const list = element("div");
  painters.push((marks) => {
    const isShown = (mark) => labels.some((label) => label.text === mark.label && label.source !== "correction");
    const row = (mark) => {
      const state = changes.has(markKey(mark)) ? "not yet applied" : "from your corrections file";
      return markRow(describeMark(mark), mark.list ? state : `${state}, on every list`, sideEffects(mark), () => {
        undoMark(mark);
        add.focus();
      });
    };
    list.replaceChildren(...marks.filter((mark) => mark.kind === kind && !isShown(mark)).map(row));
  });
  return list;
}
