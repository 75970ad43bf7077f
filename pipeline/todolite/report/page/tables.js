// A table that is wider than the screen says which of its columns are out of view.

const MAX_COLUMNS_NAMED = 3;

for (const region of document.querySelectorAll("[role=region].scroll")) {
  const hint = element("p", "note swipe");
  const [names, ...columns] = region.querySelector("thead tr").cells;
  const update = () => {
    const [left, right] = [names.getBoundingClientRect().right, region.getBoundingClientRect().right];
    const named = (isHidden) =>
      listed(columns.filter((cell) => isHidden(cell.getBoundingClientRect())).map((cell) => cell.textContent), MAX_COLUMNS_NAMED);
    const [before, after] = [named((box) => box.left < left - 1), named((box) => box.right > right + 1)];
    hint.replaceChildren(element("span", "", before && `← ${before}`), element("span", "", after && `${after} →`));
    hint.hidden = region.scrollWidth <= region.clientWidth;
  };
  region.before(hint);
  region.addEventListener("scroll", update);
  new ResizeObserver(update).observe(region);
}
