// Ctrl-K, and the keys. A command is any control within [data-commands], so none is declared twice.
(() => {
  const MOST = 6;
  const [palette, field, commands] = ["palette", "palette-text", "commands"].map((id) => document.getElementById(id));
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const keyOf = (control) => control.getAttribute("aria-keyshortcuts")?.replace("+", " ") ?? "";
  const nameOf = (control) => (control.closest("[data-commands]")?.dataset.commands ?? "") + (control.ariaLabel ?? (control.querySelector("b:first-child, span") ?? control).textContent.trim());
  let place = 0;

  function use(control) {
    const panel = document.getElementById(control.getAttribute("popovertarget"));
    const isDocked = panel?.offsetHeight && !panel.matches(":popover-open");
    if (!isDocked) control.click();
    (panel?.querySelector("#chat-text") ?? (isDocked && panel.querySelector("button.test")))?.focus?.();
  }

  function choose(step = 0) {
    const links = all("a", palette);
    place = (place + step + links.length) % links.length || 0;
    links.forEach((link, at) => link.classList.toggle("chosen", at === place));
    if (step) links[place]?.scrollIntoView({ block: "nearest" });
  }

  function list() {
    const words = plain(field.value).split(" ").filter(Boolean);
    const controls = all(words.length ? "[data-commands] :is(a, button), [aria-keyshortcuts]" : "[aria-keyshortcuts]");
    const named = new Map(controls.filter((each) => !each.disabled && !each.matches("#ask .on-laptop *, [popovertarget=ask]")).map((each) => [nameOf(each), each]));
    const found = [...named].filter(([name]) => words.every((word) => ` ${plain(name)}`.includes(` ${word}`)));
    commands.replaceChildren(...found.slice(0, words.length ? MOST : undefined).map(([name, control]) => {
      const row = make("li"), link = Object.assign(make("a"), { href: "#" });
      link.append(make("span", name), make("kbd", keyOf(control)));
      link.onclick = (event) => (event.preventDefault(), palette.hidePopover(), use(control));
      row.append(link);
      return row;
    }));
    place = 0;
    choose();
  }

  document.addEventListener("keydown", (event) => {
    const { key, code, altKey, ctrlKey, metaKey, target } = event;
    const step = target === field && { ArrowDown: 1, ArrowUp: -1 }[key];
    // On a Mac, Alt and a letter types a sign.
    const types = key.length > 1 || /[^a-z]/i.test(key) ? target.matches("[type=text], textarea") : false;
    const control = altKey && !ctrlKey && !types && all(`[aria-keyshortcuts="Alt+${code.slice(3)}"]:not(:disabled)`).sort((a, b) => b.offsetHeight - a.offsetHeight)[0];
    if ((ctrlKey || metaKey) && key === "k") palette.togglePopover();
    else if (step) choose(step);
    else if (target === field && key === "Enter") palette.querySelector(".chosen")?.click();
    else if (control) event.repeat || use(control);
    else return;
    event.preventDefault();
  });

  // What was found for the earlier words must not be what Enter opens.
  field.addEventListener("input", () => (document.getElementById("found").replaceChildren(), list()));
  palette.addEventListener("htmx:afterSwap", () => choose());
  palette.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    field.value = "";
    field.dispatchEvent(new Event("input"));
  });
})();
