// The roll that is called for: how many dice, why, and what could change that.
import { open } from "./dialogs.js";
import { h } from "./dom.js";
import { post, send } from "./link.js";
import { button, buttons, capital, dice, filePicker, mainButton, section, stepper, thenClose, toggle, twoLines, withTerms } from "./parts.js";
import { FACES, dieFace } from "./roll.js";
import { isGM, myHero, notify, redraw, store } from "./store.js";

const flick = (call, key, on) => send("switch", { call: call.id, key, on, by_gm: isGM() });

const switches = (call) => call.switches.map((one) =>
  toggle(twoLines(one.label, one.asked ? "asked the GM…" : one.note), one.on,
    () => flick(call, one.key, isGM() ? !one.on : !(one.on || one.asked)), { key: one.key, class: one.asked && "asked" }));

const specialties = (call, all) => call.specialties.filter((one) => all || one.helps || one.on).map((one) =>
  toggle(one.name, one.on, () => send("specialty", { call: call.id, specialty: one.on ? null : one.name }), { key: one.name }));

function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

const odds = (call, limit) => call.odds?.slice(0, limit).map(({ against, chances }) =>
  h("p.odds", against && h("span.against", against),
    Object.entries(chances).map(([name, chance]) => h("span", { class: name, title: `${chance * 100}%` }, capital(name), " ", h("b", percent(chance))))));

function options(id) {
  open("Adjust the roll", () => {
    const call = store.view.calls.find((one) => one.id === id);
    if (!call) return h("p.empty", "That roll has been made.");
    const adjust = (name) => (value) => send("adjust_call", { call: id, [name]: value });
    const range = { min: -30, max: 30, signed: true };
    return [
      h("p.question", withTerms(call.why)),
      odds(call),
      buttons(switches(call)),
      call.specialties.length > 0 && section("Specialty", buttons(specialties(call, true))),
      isGM() && section("The GM's say", buttons(
        !call.one_die && [stepper("Dice", call.extra_dice, adjust("dice"), range), stepper("Successes", call.extra_successes, adjust("successes"), range)],
        call.felled > 0 && stepper("A Hit fells", call.felled, adjust("most_felled"), { min: 1, max: 999 }),
        toggle("Secret", call.secret, () => adjust("secret")(!call.secret)))),
    ];
  }, { wide: true });
}

export function keyIn(call) {
  const faces = [];
  const wanted = call && call.dice - call.thrown;
  open("Key in the dice", (close) => {
    const who = call?.who ?? myHero()?.id ?? store.view.turn?.who;
    const score = thenClose(close, () => send("throw", { call: call?.id, who, dice: faces.map((face) => ({ face })) }));
    const add = (face) => () => (faces.push(face) === wanted ? score() : redraw());
    return [
      h("p", call ? `${faces.length} of ${wanted}. Tap each die's face.` : "Tap each die's face."),
      h(".faces", FACES.map((face) => button(dieFace(face), add(face)))),
      h(".dice", faces.map((face) => h("span.slot", dieFace(face)))),
      buttons(
        mainButton("Done", score, { disabled: !faces.length }),
        button("Take back", () => (faces.pop(), redraw()), { disabled: !faces.length })),
    ];
  });
}

export const photoPicker = (label = "Photo") =>
  filePicker(label, { accept: "image/*", capture: "environment" }, async (file) => {
    notify("Reading the photo…");
    if (await post("/api/photo", file)) notify(null);
  });

const requests = (call) => call.switches.filter((one) => one.asked).map((one) =>
  h(".ask.row", { key: call.id + one.key }, h("p", `${call.name} asks for “${one.label}”`),
    mainButton("Grant", () => flick(call, one.key, true)), button("No", () => flick(call, one.key, false))));

function headline(call) {
  const left = call.dice - call.thrown;
  if (call.thrown) return `Throw ${left} more`;
  return left ? `Throw ${dice(left)}` : "No dice to throw";
}

const controls = (call) => buttons(
  button(call.dice ? "Kit rolls" : "Score it", () => send("kit_roll", { call: call.id }), { class: !call.dice && "main" }),
  call.dice > 0 && button("Key in", () => keyIn(call)),
  button("Adjust", () => options(call.id)),
  call.can_cancel && button("✕", () => send("cancel", { call: call.id }), { "aria-label": "Cancel this roll" }));

function queue() {
  const entry = (call, close) => h(".row", { key: call.id },
    h("p", `${call.name}: ${call.title}, ${dice(call.dice)}`),
    isGM() && !call.current && button("Now", thenClose(close, () => send("adjust_call", { call: call.id, first: true }))),
    call.mine && controls(call));
  open("Waiting rolls", (close) => h(".list", store.view.calls.map((call) => entry(call, close))), { wide: true });
}

export function callPanel() {
  const { calls, secret_call: secret, role } = store.view;
  const call = calls.find((one) => one.current);
  const later = calls.filter((one) => !one.current);
  if (!call && !secret) return null;
  const then = `Then ${later.slice(0, 2).map((one) => one.name).join(", ")}${later.length > 2 ? ` and ${later.length - 2} more` : ""}`;
  return h("section.call.panel", { class: call?.mine && "mine", "aria-label": "Called roll" },
    call ? [
      h("h2.title", call.secret && "Secret · ", `${call.name}: `, withTerms(call.title)),
      h("p.throw", headline(call)),
      h("p.why", withTerms([call.why, ...call.costs.map((cost) => `costs ${cost}`), call.to_beat != null && `${call.to_beat} to beat`].filter(Boolean).join("; "))),
      odds(call, 2),
      call.mine && h(".buttons.switches", specialties(call), !isGM() && switches(call)),
      call.mine && controls(call),
    ] : h("p.throw", "The GM is rolling in secret"),
    isGM() && calls.map(requests),
    later.length > 0 && (role === "spectator" ? h("p.hint", then) : button(then, queue, { class: "quiet then" })));
}
