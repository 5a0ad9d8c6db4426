// Seats, saved games, history, and the kit itself.
import { act } from "./actions.js";
import { keyIn, photoPicker } from "./call.js";
import { ask, closeAll, open } from "./dialogs.js";
import { h } from "./dom.js";
import { livePicture } from "./gm-camera.js";
import { get, post, send } from "./link.js";
import { button, buttons, count, field, filePicker, form, history, lookUp, section, submit, toggle } from "./parts.js";
import { notify, redraw, store } from "./store.js";
import { joinCode } from "./watch.js";

const link = (label, href) => h("a.button", { href, target: href.startsWith("/api/") ? undefined : "_blank" }, label);

export function seats() {
  const row = (number) => {
    const seat = store.view.seats.find((one) => one.number === number);
    if (!seat) return h(".free", { key: `free ${number}` }, form(({ player }) => send("sit", { seat: number, player }), h(".row", field(`Seat ${number}`, "player", "", { required: true }), submit("Seat"))));
    const leave = async () => (await ask(`${seat.player} leaves, and the hero with them?`, "Leave")) && send("leave", { seat: number });
    return h(".row", { key: number }, h("p", `Seat ${number}: ${seat.player}`), button("Leave", leave));
  };
  open("Seats", () => h(".beside", joinCode(), h(".list", [1, 2, 3, 4, 5, 6].map(row))), { wide: true });
}

export function showHistory() {
  open("History", () => {
    const { undo, redo, history: lines } = store.view;
    return [
      buttons(button("Undo", () => send("undo", { entry: undo.entry }), { disabled: !undo }), button("Redo", () => send("redo", { entry: redo.entry }), { disabled: !redo }), link("Recap", "/recap")),
      redo && h("p.hint", `Undone: ${redo.text}`),
      history(lines),
    ];
  }, { wide: true });
}

function games() {
  const remove = async (game) => (await ask(`Delete “${game.name}” for good? This can't be undone.`, "Delete")) && send("delete_game", { game: game.id });
  open("Games", () => {
    const [current, ...others] = store.view.games;
    return [
      h(".current", { key: current.id }, form(({ name }) => send("rename_game", { game: current.id, name }), h(".row", field("This game", "name", current.name, { required: true }), submit("Rename")))),
      others.map((game) => h(".row", { key: game.id }, h("p", game.name),
        button("Open", () => act("open_game", { game: game.id })), button("✕", () => remove(game), { "aria-label": `Delete ${game.name}` }))),
      form(({ title }) => act("new_game", { name: title }), h(".row", field("New game", "title", "", { required: true }), submit("Start"))),
      buttons(link("Export this game", "/api/game"), filePicker("Import a game", { accept: ".json,application/json" }, async (file) => (await post("/api/game", file)) && closeAll())),
    ];
  });
}

function camera() {
  let tally = null;
  get("/api/tally").then((counts) => ((tally = counts), redraw()), () => {});
  open("Camera", () => [
    store.view.camera === "ok" ? livePicture() : h("p.empty", "There is no picture. Photos and keyed-in dice still work."),
    tally && h("p", `The kit has read ${count(tally.read, "roll")} and asked about ${tally.asked}. People corrected ${tally.corrected}, of which it had been sure of ${tally.corrected_when_sure}.`),
    link("Export corrected rolls", "/api/corrections.zip"),
  ], { wide: true });
}

async function invite() {
  const answer = await post("/api/invitation");
  if (!answer) return;
  const code = URL.createObjectURL(new Blob([answer.qr], { type: "image/svg+xml" }));
  const body = () => [h("figure.code", h("img", { src: code, alt: "QR code of the invitation" }), h("figcaption", answer.link)), h("p", "It works once, and makes that device a GM's.")];
  open("Another GM device", body, { onClose: () => URL.revokeObjectURL(code) });
}

export function menu() {
  const option = (label, name) => toggle(label, store.view[name], () => send("options", { [name]: !store.view[name] }));
  const unpair = async () => (await ask("Make this the only GM device?", "Yes")) && (await post("/api/unpair-others")) && notify("This is now the only GM device.");
  open("Menu", (close) => [
    section("Dice", buttons(
      h("span", { onchange: close }, photoPicker("Photo of dice")),
      button("Key in dice", () => (close(), keyIn(store.view.calls.find((call) => call.current)))),
      button("Camera", camera))),
    section("Game", buttons(button("Games", games), link("Recap", "/recap"), link("TV view", "/tv"), button("Rules", () => lookUp()))),
    section("House rules", buttons(option("Always grant Trait dice", "always_grant"), option("Standard Powers", "standard_powers"))),
    section("Devices", buttons(button("Add a GM device", invite), button("Forget other GM devices", unpair))),
  ]);
}
