// The device remembers a form's last choices, its last test, and the viewer's preferences.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  // Stored as drafts are, so that signing out clears them.
  const keyOf = (form) => `draft ${document.getElementById("rescued").dataset.writer} choices ${form.getAttribute("id")}`;
  const stored = (form) => JSON.parse(localStorage[keyOf(form)] ?? "{}");
  const store = (form, more) => (localStorage[keyOf(form)] = JSON.stringify({ ...stored(form), ...more, at: Date.now() }));
  const fieldsOf = (form) => [...form.querySelectorAll("input, select")].filter((field) => form.dataset.remembers.split(" ").includes(field.name));
  const placeOf = ({ type, name, value }) => (type === "checkbox" ? [`${name}=${value}`, "checked"] : [name, "value"]);

  function recall() {
    for (const box of all("[data-preference]")) box.checked = Boolean(localStorage[box.dataset.preference]);
    for (const form of all("[data-remembers]")) {
      const values = stored(form);
      for (const field of fieldsOf(form)) {
        const [name, state] = placeOf(field);
        const isOffered = name in values && (!field.options || [...field.options].some((each) => each.value === values[name]));
        if (isOffered && field[state] !== values[name]) field[state] = values[name];
      }
    }
    for (const button of all("[data-latest]")) {
      const key = button.form && stored(button.form).test;
      const source = key && button.value !== key && button.form.querySelector(`.test[value="${key}"]`);
      if (source) Object.assign(button, { value: key, innerHTML: source.innerHTML });
    }
  }

  document.addEventListener("input", ({ target }) => {
    const { form, dataset } = target;
    if (dataset.preference) localStorage[dataset.preference] = target.checked || "";
    else if (form?.dataset.remembers) store(form, Object.fromEntries(fieldsOf(form).map((field) => [placeOf(field)[0], field[placeOf(field)[1]]])));
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.sets) {
      Object.assign(document.getElementById(button.dataset.sets), { value: button.value }).dispatchEvent(new Event("input", { bubbles: true }));
    } else if (button?.matches(".grid-of-tests *") && !document.querySelector(`#next [value="${button.value}"]`)) {
      store(button.form, { test: button.value });
    }
  });

  document.addEventListener("page:changed", recall);
  document.addEventListener("reset", () => setTimeout(recall));
  recall();
})();
