// Dialogs are redrawn from the live view like everything else, and close only when asked to.
import { h } from "./dom.js";
import { redraw, store } from "./store.js";

let opened = 0;

// `body` gets a function that closes the dialog, and returns its content.
export function open(title, body, { wide, onClose } = {}) {
  const dialog = { key: ++opened, title, wide };
  dialog.close = () => {
    store.dialogs = store.dialogs.filter((other) => other !== dialog);
    onClose?.();
    redraw();
  };
  dialog.body = () => body(dialog.close);
  store.dialogs.push(dialog);
  redraw();
}

export function closeAll() {
  store.dialogs.forEach((dialog) => dialog.close());
}

export function ask(question, yes, details = []) {
  return new Promise((answer) => {
    const body = (close) => [
      h("p.question", question),
      details.length > 0 && h("ul", details.map((line) => h("li", line))),
      h(".buttons",
        h("button.main", { onclick: () => (answer(true), close()) }, yes),
        h("button", { onclick: close }, "No")),
    ];
    open("Are you sure?", body, { onClose: () => answer(false) });
  });
}

export const drawDialogs = () =>
  store.dialogs.map((dialog) =>
    h("dialog",
      {
        key: dialog.key,
        class: dialog.wide && "wide",
        "aria-label": dialog.title,
        mounted: (node) => node.showModal(),
        onclose: dialog.close,
        onclick: (event) => event.target === event.currentTarget && dialog.close(),
      },
      h("header", h("h2", dialog.title), h("button.quiet", { onclick: dialog.close, "aria-label": "Close" }, "✕")),
      // A modal dialog covers the page's own notices.
      store.notice && h("p.notice", { role: "alert" }, store.notice),
      h(".body", dialog.body())));
