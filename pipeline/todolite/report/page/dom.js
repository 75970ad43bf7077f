// Text reaches the page only as text nodes and attributes, never as markup.

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en-US");
const decimal = (value) => (value === null ? "unknown" : value.toFixed(2));
const quoted = (text) => `“${text}”`;
const counted = (size, noun) => `${number(size)} ${noun}${size === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child));
  return node;
}

// "a, b and c", or with more than `most`, "a, b and 3 more".
function listed(texts, most = Infinity) {
  const shown = texts.length > most ? [...texts.slice(0, most), `${number(texts.length - most)} more`] : texts;
  return new Intl.ListFormat("en-GB").format(shown);
}

// A screen reader hears `subject` too, since a row has many buttons with the same text.
function button(text, subject, onClick) {
  const node = element("button", "", text);
  node.type = "button";
  if (subject) node.ariaLabel = `${text}: ${subject}`;
  // The second half of a double click would undo the first, or hit the button that took this one's place.
  node.addEventListener("click", (event) => event.detail < 2 && onClick());
  return node;
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
