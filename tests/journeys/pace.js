// The browser's half of pace.py. It runs before the page's own scripts.
(() => {
  let isLeaving = false;
  let plainSubmit = null;
  let root;
  addEventListener("DOMContentLoaded", () => (root = document.documentElement));
  // A plain form's navigation begins a moment after its event.
  addEventListener("submit", (event) => (plainSubmit = event), true);
  window.navigation?.addEventListener("navigate", ({ destination, downloadRequest }) => {
    isLeaving = !destination.sameDocument && downloadRequest === null;
  });
  addEventListener("pageshow", () => {
    isLeaving = false;
    plainSubmit = null;
  });

  // A page that says that it is cut off will not catch up.
  function isCurrent(committed) {
    // The accessibility test swaps in whole documents, whose scripts never run.
    if (document.documentElement !== root) return true;
    const viewer = document.getElementById("page")?.dataset.viewer?.concat(location.pathname.endsWith("/display/") ? " tv" : "");
    const isCutOff = !navigator.onLine || document.querySelector("#offline:not([hidden]), #signed-out:not([hidden]), .problem.signed-out");
    return !viewer || !window.htmx || isCutOff || Number(document.body.dataset.current) >= committed[viewer];
  }

  window.isStill = () => {
    const isSending = plainSubmit?.defaultPrevented === false || document.querySelector("form.htmx-request, body.htmx-request, body[data-posting]");
    const isDrawing = document.documentElement === root && document.querySelector("#map:not([style])");
    return document.readyState === "complete" && !isLeaving && !isSending && !isDrawing;
  };

  window.isAtRest = (committed) => {
    if (!isStill() || !isCurrent(committed)) return false;
    // One who has waited for the page means the next tap, however soon it comes.
    if (location.protocol === "http:") delete sessionStorage.lastTap;
    return true;
  };
})();
