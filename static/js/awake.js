// Keeps the screen on. The browser lets go whenever the page is hidden, and may refuse, as on a low battery.
(() => {
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
