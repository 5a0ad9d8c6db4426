// The GM's larger dialogs. Each is fetched when it is first opened.

export const openCamera = async () => (await import("../camera/page.js")).openCamera();
export const openCards = async () => (await import("../cards/library.js")).openCards();
export const openPrint = async () => (await import("../cards/print.js")).openPrint();

/** @param {number} marker */
export const nameMarker = async (marker) =>
  (await import("../cards/library.js")).nameMarker(marker);
