// Chooses the screen for whoever is looking, and keeps it drawn.
import { drawDialogs } from "./dialogs.js";
import { h, patch } from "./dom.js";
import { stayInTouch } from "./link.js";
import { phone } from "./phone.js";
import { drawWith, notify, redraw, store } from "./store.js";
import { enter, spectator, tv } from "./watch.js";

const screens = { player: phone, spectator: location.pathname === "/tv" ? tv : spectator };
let role = null;

drawWith(() => {
  if (role !== store.view.role) {
    role = store.view.role;
    store.dialogs = []; // they were drawn from another role's view
    if (role === "gm") import("./gm.js").then(({ gm }) => ((screens.gm = gm), redraw()));
  }
  document.body.className = location.pathname === "/tv" ? "on-tv" : "";
  patch(document.getElementById("screen"), screens[role]?.());
  patch(document.getElementById("dialogs"), drawDialogs());
  patch(document.getElementById("notices"), [
    !store.inTouch && h("p.offline", "Out of touch with the table. Trying again…"),
    store.notice && !store.dialogs.length && h("p.notice", { onclick: () => notify(null) }, store.notice),
  ]);
});

// An invitation travels in the fragment, which link previews and logs never see.
async function acceptInvitation() {
  const code = new URLSearchParams(location.hash.slice(1)).get("gm");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  await enter("/api/pair", { code });
}

addEventListener("hashchange", acceptInvitation);
acceptInvitation().then(stayInTouch);
