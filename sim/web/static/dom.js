// Describing the page, and bringing the DOM in line with that. Strings only ever become text nodes or attributes.
// Elements are changed in place, so focus, scrolling and half-typed values outlive a redraw.

export const h = (tag, props, ...children) => {
  const [name, ...classes] = tag.split(".");
  return {
    name: name || "div",
    props: { ...props, class: [...classes, props?.class].filter(Boolean).join(" ") || null },
    children: children.flat(Infinity).filter((child) => child || child === 0),
  };
};

let halfTyped = null;
document.addEventListener("input", ({ target }) => (halfTyped = target), true);
document.addEventListener("change", () => (halfTyped = null), true);

// What was typed in a field is "sent" to the server, or "wrong". With null, the field shows what is played.
export function mark(field, how, why) {
  field.toggleAttribute("data-sent", how === "sent");
  field.ariaInvalid = how === "wrong" ? "true" : null;
  how === "wrong" ? (field.title = why) : field.removeAttribute("title");
}

// A field keeps what the user put in it while they type, and until the server has answered their last change.
const isHeld = (element, isSame) =>
  element.matches("[data-sent], input[aria-invalid]") ||
  (element === document.activeElement && (element.closest("[data-waiting]") || (isSame && element === halfTyped)));

function setProp(element, key, value, old) {
  if (key.startsWith("on")) element[key] = value && ((event) => void value(event)); // a false result would cancel it
  else if (key === "style") for (const [name, each] of Object.entries(value ?? {})) element.style.setProperty(name, each);
  else if (key === "checked" || (key === "value" && element.matches("input, select, textarea"))) {
    if (value !== old && element.matches("input[aria-invalid]")) mark(element, null);
    if (String(element[key]) !== String(value) && !isHeld(element, value === old)) element[key] = value;
  } else if (value === old || key === "key") return;
  else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
  else if (value === false || value == null) element.removeAttribute(key);
  else element.setAttribute(key, value === true ? "" : value);
}

const drawn = new WeakMap();
const identity = (view) => (view?.name ? `${view.name} ${view.props.key ?? view.props.id ?? ""}` : "#text");

function update(node, view) {
  if (!view.name) {
    if (node.data !== String(view)) node.data = view;
    return;
  }
  const old = drawn.get(node)?.props ?? {};
  drawn.set(node, view);
  draw(node, view.children);
  for (const key of Object.keys({ ...old, ...view.props })) setProp(node, key, view.props[key], old[key]);
}

export function draw(parent, views) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(drawn.get(node));
    (spare.get(key) ?? spare.set(key, []).get(key)).push(node);
  }
  const nodes = views.map(
    (view) => spare.get(identity(view))?.shift() ?? (view.name ? document.createElement(view.name) : new Text()),
  );
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    update(node, views[at]);
  });
}

export const focusOn = (id) => document.getElementById(id)?.focus();
