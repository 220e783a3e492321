// What is typed is kept on the device until it is saved or thrown away, and is back on the next visit.
// If its form is gone by then, the text is shown for copying.
(() => {
  const PROSE = "textarea, input[type=text]:not([inputmode])";
  // With the old token a retry acts once, and with the old version a conflict is noticed.
  const ALWAYS_KEPT = "[name=token], [name=version], [data-draft]";
  const KEPT_MS = 180 * 24 * 3600 * 1000;
  const rescued = document.getElementById("rescued");
  const rescuedText = document.getElementById("rescued-text");
  const { writer, signOut } = rescued.dataset;
  // A GM who views as a player may be showing the screen to one.
  if (!writer || document.getElementById("viewing-as")) return;
  const prefix = `draft ${writer} `;
  const here = `${prefix}${location.pathname} `;
  const visit = Math.random();
  const mine = new Map(); // This page's drafts, by form id.
  const homeless = [];
  // A plain form that was refused comes back with the unsaved values as its own.
  const refused = [...document.forms].filter((form) => form.querySelector(".problem, .error"));

  // A form has a draft if there is prose in it, or if it asks for one with data-draft.
  const idOf = (form) => form?.matches?.("[method=post]:not(:has([type=password]))") && form.getAttribute("id");
  const keyOf = (id) => `${here}${id} ${visit}`;
  const isTick = (field) => ["checkbox", "radio"].includes(field.type);
  const fieldsOf = (form) => [...form.querySelectorAll("input[name]:not([type=file]), textarea[name], select[name]")];
  const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
  const stateOf = (field) => (isTick(field) ? field.checked : field.value);

  function isEdited(field) {
    if (refused.includes(field.form)) return field.type !== "hidden";
    if (field.options) return field.value !== ([...field.options].findLast((each) => each.defaultSelected) ?? field.options[0])?.value;
    return stateOf(field) !== (isTick(field) ? field.defaultChecked : field.defaultValue);
  }

  function store(key, draft) {
    try {
      localStorage.setItem(key, JSON.stringify(draft));
    } catch {
      addEventListener("beforeunload", (event) => event.preventDefault(), { once: true }); // No room: ask.
    }
  }

  function forget(id) {
    mine.delete(id);
    localStorage.removeItem(keyOf(id));
    document.getElementById(id)?.querySelector(".draft")?.remove();
  }

  function keep(form) {
    const id = idOf(form);
    if (!id) return;
    const edited = fieldsOf(form).filter(isEdited);
    const texts = edited.filter((field) => field.matches(PROSE) && field.value.trim());
    if (!("draft" in form.dataset ? edited : texts).length) return forget(id);
    const values = Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), stateOf(field)]));
    mine.set(id, { id, values, edited: edited.map(nameOf), texts: texts.map(nameOf), search: location.search, at: Date.now() });
    store(keyOf(id), mine.get(id));
  }

  function rescue(draft, texts = draft.texts) {
    if (!texts.length) return;
    const key = keyOf(`${draft.id} ${Math.random()}`);
    store(key, { ...draft, texts });
    homeless.push([key, texts.map((name) => draft.values[name]).join("\n\n")]);
    rescuedText.value = homeless.map(([, text]) => text).join("\n\n");
    rescued.hidden = false;
  }

  function putBack(draft, form) {
    // What was not touched is left to the page, which may know newer values, unless its address filled in others.
    const isWanted = (field) => field.matches(ALWAYS_KEPT) || draft.edited.includes(nameOf(field)) || (draft.search !== location.search && field.type !== "hidden");
    const fields = fieldsOf(form).filter((field) => nameOf(field) in draft.values && isWanted(field));
    rescue({ ...draft, id: "" }, draft.texts.filter((name) => !fields.some((field) => field.name === name)));
    const isNews = (field) => field.type !== "hidden" && stateOf(field) !== draft.values[nameOf(field)];
    const shown = fields.find((field) => isNews(field) || isEdited(field));
    if (!shown) return; // It was saved after all.
    for (const field of fields) field[isTick(field) ? "checked" : "value"] = draft.values[nameOf(field)];
    shown.dispatchEvent(new Event("input", { bubbles: true }));
    if (!form.matches(".chat") && !refused.includes(form)) form.prepend(document.getElementById("draft-notice").content.cloneNode(true));
    for (let fold = shown; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    if (performance.getEntriesByType("navigation")[0]?.type === "reload") addEventListener("load", () => shown.closest("[popover]")?.showPopover());
  }

  const storedUnder = (start) => Object.keys(localStorage).filter((key) => key.startsWith(start));

  // The newest draft of each form moves in. An older one, from another tab, waits for the next visit.
  function takeDrafts() {
    for (const key of storedUnder("draft ")) {
      if (!key.startsWith(prefix) || Date.now() - JSON.parse(localStorage[key]).at > KEPT_MS) localStorage.removeItem(key);
    }
    const found = storedUnder(here).map((key) => [key, JSON.parse(localStorage[key])]);
    for (const [key, draft] of found.sort(([, a], [, b]) => b.at - a.at)) {
      if (mine.has(draft.id)) continue;
      const form = document.getElementById(draft.id);
      localStorage.removeItem(key);
      if (form) putBack(draft, form);
      else rescue(draft);
    }
  }

  // A plain form learns from the next page how it went.
  function settleSent() {
    const cameBack = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    if (!cameBack && !document.querySelector("#advice, .problem, .error")) localStorage.removeItem(sessionStorage.sentDraft);
    delete sessionStorage.sentDraft;
  }

  document.addEventListener("input", ({ target }) => keep(target.form));
  document.addEventListener("page:saved", ({ target }) => forget(idOf(target)));

  document.addEventListener("submit", ({ target, defaultPrevented }) => {
    if (target.getAttribute("action") === signOut) for (const key of storedUnder("draft ")) localStorage.removeItem(key);
    else if (!defaultPrevented) sessionStorage.sentDraft = keyOf(idOf(target));
  });

  document.addEventListener("page:changed", () => {
    for (const [id, draft] of mine) {
      const form = document.getElementById(id);
      const lost = draft.texts.filter((name) => !form || !fieldsOf(form).some((field) => field.name === name));
      rescue(form ? { ...draft, id: "" } : draft, lost);
      if (form) keep(form);
      else forget(id);
    }
  });

  document.addEventListener("click", ({ target }) => {
    if (target.matches(".draft button")) {
      forget(idOf(target.form));
      location.replace(location.pathname + location.search);
    } else if (target.id === "discard") {
      for (const [key] of homeless.splice(0)) localStorage.removeItem(key);
      rescued.hidden = true;
      document.getElementById("main").focus({ preventScroll: true });
    }
  });

  // Once every script listens for input.
  document.addEventListener("DOMContentLoaded", () => {
    settleSent();
    takeDrafts();
  });
})();
