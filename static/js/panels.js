// Panels are popovers, which iOS lacks before 17 and does not close on a tap outside before 18.3.
(() => {
  let isBeside = false;
  const open = () => document.querySelector(".panel:is(:popover-open, .\\:popover-open)");

  if (!HTMLElement.prototype.showPopover) {
    document.head.append(Object.assign(document.createElement("script"), { src: document.currentScript.dataset.polyfill }));
  }

  // On the root element, since iOS tells the document of no tap on something that is not a control.
  const root = document.documentElement;
  root.addEventListener("pointerdown", ({ target }) => (isBeside = Boolean(open()) && !target.closest(".panel, .toast")));
  root.addEventListener("pointerup", () => isBeside && open()?.hidePopover());
  // The tap that closed a panel does nothing to what was behind it.
  root.addEventListener("click", (event) => {
    if (!isBeside || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
