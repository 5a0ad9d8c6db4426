// Describes elements, and brings the page into line with a description by changing only what
// differs. So focus, scroll and half-typed text survive every update. Text is never parsed as HTML.

export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0]?.constructor === Object && !rest[0].tag;
  const props = hasProps ? { ...rest.shift() } : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || undefined;
  return { tag: tag || "div", props, children: rest };
}

export function patch(parent, children) {
  const wanted = [children].flat(Infinity).filter((child) => child || child === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const name = child.tag?.toUpperCase() ?? "#text";
    const at = spare.findIndex((node) => node.nodeName === name && keyOf(node.props) === keyOf(child.props));
    if (at >= 0) return spare.splice(at, 1)[0];
    return child.tag ? document.createElement(child.tag) : document.createTextNode("");
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    const child = wanted[index];
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
  });
}

// Without a key, an element is matched by its first class, so that one appearing above doesn't shift it.
const keyOf = (props) => props?.key ?? props?.name ?? props?.class?.split(" ")[0];

function update(node, { props, children }) {
  const before = node.props;
  node.props = props;
  for (const name in { ...before, ...props }) {
    const value = props[name];
    // A handler's result is dropped: the browser would take `false` as a refusal of the event.
    if (name.startsWith("on")) node[name] = value ? (event) => void value(event) : null;
    else if (name === "style") for (const key in value) node.style.setProperty(key, value[key]);
    else if (["key", "initial", "mounted"].includes(name) || before?.[name] === value) continue;
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value == null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  patch(node, children);
  if (before) return;
  if (props.initial != null) node[node.type === "checkbox" ? "checked" : "value"] = props.initial;
  props.mounted?.(node);
}
