// A table that is wider than the screen says which of its columns are out of view.

for (const region of document.querySelectorAll("[role=region].scroll")) {
  const hint = element("p", "note swipe");
  const [names, ...columns] = region.querySelector("thead tr").cells;
  const update = () => {
    const box = (node) => node.getBoundingClientRect();
    const before = columns.filter((cell) => box(cell).left < box(names).right - 1);
    const after = columns.filter((cell) => box(cell).right > box(region).right + 1);
    hint.replaceChildren(
      element("span", "", before.length && `← ${before.length} more`),
      element("span", "names", after.map((cell) => cell.textContent).join(", ")),
      element("span", "", after.length && " →"),
    );
    hint.hidden = region.scrollWidth <= region.clientWidth;
  };
  region.before(hint);
  region.addEventListener("scroll", update);
  new ResizeObserver(update).observe(region);
}
