// The list of the reader's changes, and their download.

const MAX_CHANGES_SHOWN = 200;
const holdsSaved = data.corrections !== null;

function changeRow({ mark, isUndone }) {
  const what = `${isUndone ? "No longer: " : ""}${describeMark(mark)}`;
  return markRow(what, `${mark.description} · ${mark.list || "every list"}`, !isUndone && sideEffects(mark), () => {
    dropChange(mark);
    (byId("changes").querySelector("button") ?? byId("pending")).focus();
  });
}

function showChanges() {
  const size = counted(changes.size, "change");
  const notes = [
    changes.size ? `${size} not yet applied.` : "No changes are waiting.",
    changes.size > MAX_CHANGES_SHOWN && `The last ${MAX_CHANGES_SHOWN} are below.`,
    !canStore && "This browser cannot keep marks, so download them before you leave.",
    !holdsSaved &&
      "Your corrections are too many for this page, so the download has only the new ones: add it beside your files.",
  ];
  byId("pending").textContent = notes.filter(Boolean).join(" ");
  byId("tally").textContent = canStore ? size : `${size}, lost on reload`;
  byId("tray").hidden = !changes.size;
  byId("download").disabled = !changes.size && !savedMarks.size;
  byId("changes").replaceChildren(...[...changes.values()].slice(-MAX_CHANGES_SHOWN).reverse().map(changeRow));
}

function downloadMarks() {
  downloadCsv(holdsSaved ? "corrections.csv" : "more-corrections.csv", [MARK_COLUMNS, ...allMarks().map(cellsOf)]);
}

byId("download").addEventListener("click", downloadMarks);
byId("tray").querySelector("button").addEventListener("click", downloadMarks);
document.addEventListener("marks", showChanges);
showChanges();
