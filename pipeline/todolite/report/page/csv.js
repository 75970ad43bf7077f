// The same rule as output/spreadsheet.py: a spreadsheet must never take a text for a formula.
function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^([\t\r]|[\s\x1c-\x1f\x85]*[=+\-@])/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadCsv(name, rows) {
  const lines = rows.map((row) => `${row.map(csvCell).join(",")}\r\n`);
  const link = element("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv;charset=utf-8" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
