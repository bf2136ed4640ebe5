// Builds elements. Text only ever goes in as text nodes, never as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {HTMLElement} element
 * @param {Content[]} children
 */
export function fill(element, children) {
  element.replaceChildren();
  for (const child of children) {
    if (child) {
      element.append(child);
    }
  }
  return element;
}

/**
 * @param {string} name A tag, and any classes after dots.
 * @param {Content[]} children
 */
export function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, children);
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function button(text, action) {
  const element = make("button.link", text);
  element.addEventListener("click", action);
  return element;
}

/** @param {EventTarget | null} target */
export function isTextBox(target) {
  return target instanceof HTMLInputElement && target.type !== "checkbox";
}

/**
 * A name that can go on to the next line between its words, as in `maps/old_town.tmx`.
 * @param {string} name
 */
export function breakable(name) {
  return name.split(/(?<=[/_:])/).flatMap((word, index) => [index > 0 && make("wbr"), word]);
}

/** @param {string} color */
export function dot(color) {
  const element = make("span.dot");
  element.style.background = color;
  return element;
}

/** @param {number} share */
export function meter(share) {
  const bar = make("div");
  bar.style.width = `${Math.min(100, 100 * share)}%`;
  return make("div.meter", bar);
}

/**
 * Appends an element for each of the first items, and a button that shows more.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} render
 */
export function appendSome(parent, items, render, count = 25) {
  parent.append(...items.slice(0, count).map(render));
  if (items.length > count) {
    const opener = button(`and ${(items.length - count).toLocaleString("en")} more`, () => {
      const after = make(parent.tagName);
      appendSome(after, items.slice(count), render, 500);
      const next = after.querySelector("a");
      more.replaceWith(...after.children);
      next?.focus({ preventScroll: true });
    });
    const more = parent.matches("table, tbody")
      ? make("tr", make("td", opener))
      : make("li", opener);
    parent.append(more);
  }
  return parent;
}

/**
 * Rows of a label and its figures, under a heading. Nothing if there are no items.
 * @template T
 * @param {string} heading
 * @param {T[]} items
 * @param {(item: T) => Content[]} cells
 */
export function section(heading, items, cells) {
  return (
    items.length > 0 &&
    make(
      "section",
      make("h3", heading),
      appendSome(make("table"), items, item => {
        const [label, ...figures] = cells(item);
        return make("tr", make("td", label), ...figures.map(each => make("td.number", each)));
      }),
    )
  );
}
