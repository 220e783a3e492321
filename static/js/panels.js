// Panels are popovers, which iOS lacks before 17 and does not close on a tap outside before 18.3.
(() => {
  let isBeside = false;
  const OPEN = ".panel:is(:popover-open, .\\:popover-open)";
  const open = () => document.querySelector(OPEN);
  const closeAll = () => document.querySelectorAll(OPEN).forEach((panel) => panel.matches(OPEN) && panel.hidePopover());

  if (!HTMLElement.prototype.showPopover) {
    document.head.append(Object.assign(document.createElement("script"), { src: document.currentScript.dataset.polyfill }));
  }

  // On the root element, since iOS tells the document of no tap on something that is not a control.
  const root = document.documentElement;
  root.addEventListener("pointerdown", ({ target }) => (isBeside = Boolean(open()) && !target.closest(`${OPEN}, .toast, #signed-out`)));
  root.addEventListener("pointerup", () => isBeside && closeAll());
  document.addEventListener("panels:close", closeAll);
  // The tap that closed a panel does nothing to what was behind it.
  root.addEventListener("click", (event) => {
    if (!isBeside || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
