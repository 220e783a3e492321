// Typed text outlives a reload. If its form is gone, after a reload or a morph, it is shown for copying.
(() => {
  const PROSE = "textarea, input[type=text]:not([inputmode])";
  const NOT_KEPT = ["password", "file", "submit", "button"];
  const rescued = document.getElementById("rescued");
  const rescuedText = document.getElementById("rescued-text");
  let atRisk = [];

  const forms = () => [...document.querySelectorAll("form[method=post][id]")];
  const typedIn = (form) => [...form.querySelectorAll(PROSE)].filter((field) => field.value.trim() && field.value !== field.defaultValue);
  const keptIn = (form) => [...form.elements].filter((field) => field.name && !NOT_KEPT.includes(field.type));
  const isTick = (field) => ["checkbox", "radio"].includes(field.type);

  function rescue(texts) {
    rescuedText.value = [rescuedText.value, ...texts].filter(Boolean).join("\n\n");
    rescued.hidden = !rescuedText.value;
  }

  // Hidden fields too: with the old token a retry acts once, and with the old version a conflict is noticed.
  function draftOf(form) {
    const values = keptIn(form).filter((field) => field.checked || !isTick(field));
    return { id: form.id, values: values.map(({ name, value }) => [name, value]), texts: typedIn(form).map(({ value }) => value) };
  }

  function restore({ id, values, texts }) {
    const form = document.getElementById(id);
    const fields = form ? keptIn(form) : [];
    for (const field of fields) {
      const index = values.findIndex(([name, value]) => name === field.name && (!isTick(field) || value === field.value));
      if (isTick(field)) field.checked = index >= 0;
      if (index >= 0) field.value = values.splice(index, 1)[0][1];
    }
    rescue(texts.filter((text) => !fields.some((field) => field.value === text)));
    const [typed] = form ? typedIn(form) : [];
    if (!typed) return;
    for (let fold = typed; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    typed.closest("[popover]")?.showPopover();
    typed.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("page:changing", ({ detail: { saved } }) => {
    atRisk = forms().filter((form) => form !== saved).flatMap(typedIn).map((field) => [field, field.value]);
  });

  document.addEventListener("page:changed", () => {
    rescue(atRisk.splice(0).filter(([field]) => !field.isConnected).map(([, text]) => text));
  });

  document.getElementById("discard").addEventListener("click", () => {
    rescuedText.value = "";
    rescued.hidden = true;
    document.getElementById("main").focus({ preventScroll: true });
  });

  addEventListener("pagehide", () => {
    const drafts = forms().filter((form) => typedIn(form).length).map(draftOf);
    sessionStorage.drafts = JSON.stringify([...drafts, { texts: [rescuedText.value] }]);
  });

  // Once every script listens for input.
  document.addEventListener("DOMContentLoaded", () => {
    const drafts = JSON.parse(sessionStorage.drafts ?? "[]");
    delete sessionStorage.drafts;
    if (performance.getEntriesByType("navigation")[0]?.type === "reload") drafts.forEach(restore);
  });
})();
