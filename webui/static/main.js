// The page: the open game's screen, with the dialogs and notices over it.
import { enter } from "./core/commands.js";
import { stayConnected } from "./core/connection.js";
import { html, render, useEffect, useErrorBoundary } from "./core/preact.js";
import { Reload } from "./core/screens.js";
import { isTV, loaded } from "./core/state.js";
import { DialogStack } from "./ui/dialog-stack.js";

function GameScreen() {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  const now = loaded.value;
  useEffect(() => {
    if (error) retry();
  }, [now]);
  if (error) return html`<${Reload} />`;
  if (!now) return html`<p class="empty">Reaching the table…</p>`;
  return html`<${now.game.default} key="${now.view.game} ${now.view.role}" />`;
}

// An invitation travels in the fragment, which link previews and logs never see.
async function acceptInvitation() {
  const code = new URLSearchParams(location.hash.slice(1)).get("gm");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  await enter("/api/pair", { code });
}

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
root.replaceChildren();
document.documentElement.classList.toggle("on-tv", isTV);
render(html`<div id="screen"><${GameScreen} /></div><${DialogStack} />`, root);
addEventListener("hashchange", acceptInvitation);
acceptInvitation().then(stayConnected);
