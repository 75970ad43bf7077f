// The controls with which a reader judges a label, or gives the right one.

function newMark(todo, kind, label, verdict, correction) {
  return { description: todo.description, list: todo.list, kind, label, verdict, correction };
}

// A form with a menu if the kind has fixed values, and else with a text box.
function correctionForm(kind, name, value, onSave) {
  const choices = kind === "frame" ? data.head.frames : facets.get(kind);
  const field = element(choices?.length ? "select" : "input");
  if (choices?.length) field.append(new Option("Choose…", ""), ...choices.map((each) => new Option(each, each)));
  else Object.assign(field, { type: "text", maxLength: 500, autocomplete: "off", autocapitalize: "none" });
  field.value = value;
  const form = element("form", "correction", element("label", "", element("span", "note", name), field));
  form.append(element("button", "", "Save"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSave(field.value.trim());
  });
  return [form, field];
}

// Returns the controls. `painters` gets a function that brings them in line with the to-do's marks.
function verdictControls(todo, label, row, painters) {
  const subject = `${label.kind} ${label.text}`;
  const mark = (verdict, correction = "") => setMark(newMark(todo, label.kind, label.text, verdict, correction));
  let current, form, field;
  const toggle = (verdict) => () => (current?.verdict === verdict ? undoMark(current) : mark(verdict));
  const right = button("Right", subject, toggle("right"));
  const wrong = button("Wrong", subject, toggle("wrong"));
  const fixed = element("span", "fixed");
  row.firstChild.append(fixed);
  painters.push((marks) => {
    const own = marks.filter((each) => each.kind === label.kind && each.label === label.text);
    current = own.find((each) => each.list) ?? own[0];
    row.dataset.verdict = current?.verdict ?? "";
    right.ariaPressed = current?.verdict === "right";
    wrong.ariaPressed = current?.verdict === "wrong";
    fixed.textContent = current?.correction ? `→ ${current.correction}` : "";
    if (current?.verdict !== "wrong") {
      form?.remove();
      form = null;
    } else if (!form) {
      const save = () => mark("wrong", field.value.trim() === label.text ? "" : field.value.trim());
      [form, field] = correctionForm(label.kind, `The right ${label.kind}, if you know it`, current.correction, save);
      field.addEventListener("input", save);
      row.append(form);
    }
  });
  return element("span", "verdicts", right, wrong);
}

function addControl(todo, kind, group) {
  let form;
  const close = () => {
    form.remove();
    form = null;
    add.ariaExpanded = false;
    add.focus();
  };
  const add = button("Add", kind, () => {
    if (form) return close();
    let field;
    [form, field] = correctionForm(kind, `The right ${kind}, which replaces those not marked right`, "", (text) => {
      if (text) setMark(newMark(todo, kind, "", "", text));
      close();
    });
    form.addEventListener("keydown", (event) => event.key === "Escape" && close());
    group.firstChild.after(form);
    add.ariaExpanded = true;
    field.focus();
  });
  add.ariaExpanded = false;
  return add;
}

// The marks of one kind that no label in view stands for: additions, and verdicts on labels that are gone.
function otherMarks(kind, labels, add, painters) {
  const list = element("div");
  painters.push((marks) => {
    const isShown = (mark) => labels.some((label) => label.text === mark.label && label.source !== "correction");
    const row = (mark) => {
      const undo = button("Undo", describeMark(mark), () => {
        undoMark(mark);
        add.focus();
      });
      const state = changes.has(markKey(mark)) ? "not yet applied" : "from your corrections file";
      const note = element("span", "note", mark.list ? state : `${state}, on every list`);
      return element("div", "mark", element("span", "what", element("span", "fixed", describeMark(mark)), note), undo);
    };
    list.replaceChildren(...marks.filter((mark) => mark.kind === kind && !isShown(mark)).map(row));
  });
  return list;
}
