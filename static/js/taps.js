// The second half of a double tap sends nothing, whatever has come to lie under the finger by then.
(() => {
  const DOUBLE_TAP_MS = 500;
  const FINGER_PX = 30;

  document.addEventListener("click", (event) => {
    const control = event.target.closest("a, button, summary");
    if (!control || !event.detail) return; // The keyboard has no place.
    const tap = { at: Date.now(), x: event.clientX, y: event.clientY };
    // In storage, since the first tap may have led to this page.
    const last = JSON.parse(sessionStorage.lastTap ?? "{}");
    const isSecond = tap.at - last.at < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;
    if (isSecond && control.type === "submit" && control.form?.method === "post") event.preventDefault();
    else sessionStorage.lastTap = JSON.stringify(tap);
  });
})();
