// The aim and the odds. The odds are looked up in a table that the rules made.
(() => {
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const typed = (field) => Number(field.value.replace(/[−–]/, "-").replace(/\s/g, ""));
  const beside = (field, selector) => field.parentElement.querySelector(selector);
  // To write the same text again would have the browser lay it out again.
  const show = (element, text) => element.textContent === text || (element.textContent = text);
  const attack = () => document.querySelector("form.attack");
  // An aim lasts until its target goes down.
  const mark = (target) => target.value + ("down" in target.dataset ? " down" : "");
  const aimOf = (form) => JSON.parse(sessionStorage[form.action] ?? "[]");
  const keepAim = (form) => (sessionStorage[form.action] = JSON.stringify(all("[name=target_ids]:checked", form).map(mark)));

  function odds(modifier, dc) {
    const table = document.querySelector("[data-odds]").dataset.odds.split(" ");
    const chance = table[Math.max(0, Math.min(table.length - 1, dc - modifier))];
    return chance ? percent.format(chance / 100) : "";
  }

  const spacing = (target) => JSON.parse(document.getElementById(`bearing-${target?.value}`)?.dataset.json ?? "{}");

  // Until a weapon is chosen, it is the usual one, or a bow if that alone reaches.
  function weaponFor(form, { attacks }) {
    const usual = form.querySelector("[name=key][checked]"), reaches = (each) => !attacks?.[each?.value]?.[2];
    if (usual && !form.hasWeapon) ([usual, ...all("[data-shoots]", form)].find(reaches) ?? usual).checked = true;
    return form.querySelector("[name=key]:checked");
  }

  function showAim(form) {
    const isPlain = !all("[data-unsure]", form).some((field) => Number(field.value));
    // A second target is only for an extra attack. Otherwise a tap on another one changes the aim.
    const kind = form.querySelector("[data-one-blow]") && form.elements.boost?.value !== "extra_attack" ? "radio" : "checkbox";
    const targets = all("[name=target_ids]", form), standing = all(".foes input:not([data-down])", form);
    let chosen = targets.filter((target) => aimOf(form).includes(mark(target))).slice(kind === "radio" ? -1 : 0);
    if (!chosen.length && standing.length === 1) chosen = standing;
    const { metres, defence: side } = form.elements, aimed = chosen.length === 1 ? spacing(chosen[0]) : {};
    const weapon = weaponFor(form, aimed), total = Number(weapon?.dataset.modifier) + typed(form.elements.modifier);
    // The server measures on the map unless a distance is typed. The side is only suggested.
    metres.placeholder = aimed.metres ?? "";
    if (!side.isChosen) side.value = aimed.from || side.options[0].value;
    for (const target of targets) {
      if (target.type !== kind) target.type = kind;
      target.checked = chosen.includes(target);
      const defence = Number(target.dataset[weapon?.matches("[data-touch]") ? "touch" : form.elements.defence.value]);
      const [penalty = 0, words] = (!metres.value && spacing(target).attacks?.[weapon?.value]) || [];
      const from = target.checked && aimed.from && side.selectedOptions[0].text;
      show(beside(target, "output"), [words, from, isPlain && odds(total + penalty, defence)].filter(Boolean).join(" · "));
      document.querySelector(`[data-aim="${target.value}"]`)?.setAttribute("aria-pressed", target.checked);
    }
    const strike = document.getElementById("strike");
    if (!strike || !weapon) return;
    const { who, at, choose } = strike.dataset;
    const name = beside(weapon, ".name").textContent, figures = beside(weapon, "small").textContent.trim();
    const names = new Intl.ListFormat(document.documentElement.lang).format(chosen.map((target) => beside(target, ".name").textContent));
    strike.classList.toggle("unaimed", !names);
    show(strike.querySelector("b"), names ? `${who ?? name} ${at} ${names}` : choose);
    show(strike.querySelector("small"), [(who || !names) && name, !aimed.attacks?.[weapon.value]?.[2] && figures, chosen.length === 1 && beside(chosen[0], "output").value].filter(Boolean).join(" · "));
  }

  function refresh() {
    for (const button of all(".tests [data-modifier]")) {
      const { dc, modifier } = button.form.elements;
      show(button.querySelector("output"), dc.value ? odds(Number(button.dataset.modifier) + typed(modifier), Number(dc.value)) : "");
    }
    if (attack()) showAim(attack());
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches(".attack [name=target_ids]")) keepAim(target.form);
    if (target.matches(".attack [name=key]")) target.form.hasWeapon = true;
    if (target.matches(".attack select")) target.isChosen = true;
    refresh();
  });

  document.addEventListener("click", ({ target }) => {
    const box = attack()?.querySelector(`[value="${target.closest("[data-aim]")?.dataset.aim}"]`);
    if (!box) return;
    box.checked = box.type === "radio" || !box.checked;
    keepAim(box.form);
    refresh();
  });

  document.addEventListener("reset", ({ target }) => ((target.elements.defence ?? {}).isChosen = target.hasWeapon = false, setTimeout(refresh)));
  document.addEventListener("page:changed", refresh);
  refresh();
})();
