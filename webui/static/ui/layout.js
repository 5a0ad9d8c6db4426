import { classes, html } from "../core/preact.js";

/** @import { Children } from "../core/preact.js" */

/** @param {{ title: Children, class?: string, children: Children }} props */
export const Section = ({ title, class: extra, children }) =>
  html`<section class=${classes("group", extra)}><h3>${title}</h3>${children}</section>`;

/** A bold line over a small one. @param {{ title: Children, note?: Children }} props */
export const TwoLines = ({ title, note }) =>
  html`<span class="lines"><b>${title}</b> ${note && html`<small>${note}</small>`}</span>`;

/**
 * Something that waits for an answer. Its children are the buttons.
 * @param {{ text: Children, role?: string, class?: string, children?: Children }} props
 */
export const Question = ({ text, role = "status", class: extra, children }) => html`
  <div class=${classes("ask", extra)} role=${role}>
    <p>${text}</p>
    <div class="buttons">${children}</div>
  </div>`;

/** Draws nothing for no lines. @param {{ lines: Children[], class?: string }} props */
export const Bullets = ({ lines, class: extra }) =>
  lines.length > 0 && html`<ul class=${extra}>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
