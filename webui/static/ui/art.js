import { classes, html } from "../core/preact.js";

/**
 * A drawing from the printed cards, or a picture that the GM has uploaded.
 * @param {{ name: string | null, large?: boolean, alt?: string, class?: string }} props
 */
export function Art({ name, large, alt = "", class: extra }) {
  if (!name) return null;
  const isUpload = name.startsWith("own-");
  const src = `/art/${encodeURIComponent(name)}${isUpload && !large ? "?small" : ""}`;
  return html`<img class=${classes("art", isUpload && "upload", extra)} src=${src} alt=${alt} loading="lazy" />`;
}
