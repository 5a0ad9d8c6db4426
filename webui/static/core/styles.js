// Style sheets that are loaded with the code that needs them.

/**
 * Resolves to the sheet's element once it applies.
 * @param {string} path
 * @param {string} base Usually `import.meta.url`.
 * @returns {Promise<HTMLLinkElement>}
 */
export function addStyles(path, base) {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL(path, new URL(base, location.href)).href;
  return new Promise((resolve, reject) => {
    link.onload = () => resolve(link);
    link.onerror = () => reject(new Error(`${path} did not load`));
    document.head.append(link);
  });
}
