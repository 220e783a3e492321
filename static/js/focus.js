// The keyboard keeps its place when the page changes, and follows panels in and out.
(() => {
  let before = null;

  // A morph may reuse a button for another action, and Enter must not then do that one.
  function purpose(element) {
    if (!element.matches("a, button")) return "";
    const attributes = ["href", "formaction", "popovertarget", "name", "value"].map((name) => element.getAttribute(name));
    return [element.form?.getAttribute("id"), ...attributes].join();
  }

  function focus(element) {
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: true });
    return element === document.activeElement;
  }

  document.addEventListener("page:changing", () => {
    const element = document.activeElement;
    const around = [];
    for (let box = element; (box = box.parentElement?.closest("#page [id]")); ) around.push(box.getAttribute("id"));
    before = around.length ? { element, around, purpose: purpose(element) } : null;
  });

  // The same control if it is still there, or else the nearest thing that was around it.
  document.addEventListener("page:changed", () => {
    if (!before) return;
    const { element, around, purpose: was } = before;
    before = null;
    if (element.isConnected && purpose(element) === was && focus(element)) return;
    const boxes = around.map((id) => document.getElementById(id)).filter(Boolean);
    const twins = was && boxes[0] ? [...boxes[0].querySelectorAll("a, button")].filter((each) => purpose(each) === was) : [];
    [...twins, ...boxes].some(focus);
  });

  document.addEventListener(
    "toggle",
    ({ target, newState }) => {
      if (!target.matches(".panel")) return;
      if (newState === "open") target.contains(document.activeElement) || focus(target);
      else if (document.activeElement === document.body || target.contains(document.activeElement)) {
        // Its opener is gone, so the browser had nowhere to go back to.
        focus(target.parentElement.closest("[id]") ?? document.getElementById("main"));
      }
    },
    true,
  );

  // Tabbing out of a panel closes it, since the focus would be hidden behind it.
  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab" && !target.closest(":popover-open")) document.querySelector(".panel:popover-open")?.hidePopover();
  });
})();
