// The odds before a roll, looked up in the table that the rules made, and the call when it is one's turn.
(() => {
  const title = document.title;
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  let shownForm, ownAction;
  let calledFor = document.getElementById("turn")?.dataset.mine;

  const typed = (field) => Number(field.value.replace(/[−–]/, "-").replace(/\s/g, ""));

  function odds(modifier, dc) {
    const table = document.querySelector("[data-odds]").dataset.odds.split(" ");
    const chance = table[Math.max(0, Math.min(table.length - 1, dc - modifier))];
    return chance ? percent.format(chance / 100) : "";
  }

  // To write the same text again would have the browser lay it out again.
  const show = (output, text) => output.value === text || (output.value = text);

  function showOdds() {
    for (const button of document.querySelectorAll(".tests [data-modifier]")) {
      const { dc, modifier } = button.form.elements;
      const total = Number(button.dataset.modifier) + typed(modifier);
      show(button.querySelector("output"), dc.value ? odds(total, Number(dc.value)) : "");
    }
    const form = document.querySelector("form.attack");
    if (!form) return;
    const weapon = form.querySelector("[name=key]:checked")?.dataset ?? {};
    const isPlain = ![...form.querySelectorAll("[data-unsure]")].some((field) => Number(field.value));
    const total = Number(weapon.modifier) + typed(form.elements.modifier);
    // A second target is only for an extra attack. Otherwise a tap on another one changes the aim.
    const kind = form.querySelector("[data-one-blow]") && form.elements.boost?.value !== "extra_attack" ? "radio" : "checkbox";
    for (const target of form.querySelectorAll("[name=target_ids]")) {
      if (target.type !== kind) target.type = kind;
      const defence = Number(target.dataset["touch" in weapon ? "touch" : form.elements.defence.value]);
      show(target.parentElement.querySelector("output"), isPlain ? odds(total, defence) : "");
    }
  }

  function callToTurn() {
    const turn = document.getElementById("turn");
    const mine = turn?.dataset.mine;
    document.title = mine ? `${turn.querySelector("b").textContent} · ${title}` : title;
    if (mine && mine !== calledFor) navigator.vibrate?.([80, 60, 80]);
    calledFor = mine;
  }

  function showWhatWaits() {
    const button = document.querySelector("#feed .waiting .primary");
    const feed = document.getElementById("feed");
    const isNew = button && button.form.id !== shownForm;
    const below = isNew ? button.getBoundingClientRect().bottom - feed.getBoundingClientRect().bottom : 0;
    if (below > 0 && !feed.querySelector(":focus-visible")) feed.scrollTop += below + 8;
    shownForm = button?.form.id;
  }

  const waitingRoll = () => document.querySelector("#feed .waiting .primary")?.closest(".roll");

  // What was just said or rolled is at the top of the feed, but below all that waits.
  function followOwnAction() {
    if (!ownAction) return;
    const feed = document.getElementById("feed");
    feed.scrollTop = 0;
    const roll = waitingRoll();
    if (!roll || roll.id === ownAction.waitedBefore) {
      const newest = feed.querySelector(".event:not(.waiting)")?.getBoundingClientRect();
      const { top, bottom } = feed.getBoundingClientRect();
      if (newest) feed.scrollTop = Math.min(newest.bottom - bottom, newest.top - top);
    } else if (ownAction.byKeyboard) {
      // The keyboard goes on to the roll that it left waiting, but not to a button that a second Enter would press.
      roll.tabIndex = -1;
      roll.focus();
    }
    ownAction = null;
  }

  function refresh() {
    followOwnAction();
    showOdds();
    callToTurn();
    showWhatWaits();
  }

  document.addEventListener("input", showOdds);
  document.addEventListener("reset", () => setTimeout(showOdds));
  document.addEventListener("page:changed", refresh);
  document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => {
    ownAction = elt.closest(".side, .chat") && { waitedBefore: waitingRoll()?.id, byKeyboard: elt.matches(".side :has(:focus-visible)") };
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || (ownAction = null));
  refresh();
})();
