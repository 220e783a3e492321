// Tells screen readers what is new in the feed and whose turn it is. It reads the page, so it knows no secret.
(() => {
  const LINGER_MS = 30000;
  const voice = Object.assign(document.createElement("div"), { id: "announcements", className: "unseen", role: "log", ariaLive: "polite" });
  const said = new Map();
  const cards = () => [...document.querySelectorAll(".event[id]")];
  const number = (card) => Number(card.id.split("-")[1]);
  const newestAtLoad = Math.max(0, ...cards().filter((card) => card.id.startsWith("card")).map(number));

  const words = (within, selector) => [...within.querySelectorAll(selector)].map((each) => each.textContent.trim());
  const sentence = (parts) => parts.filter(Boolean).join(", ").replace(/\s+/g, " ").replace(/[^.!?]$/, "$&.");

  function isNew(key, text) {
    const before = said.get(key);
    said.set(key, text);
    return text !== before;
  }

  function rollSentence(roll) {
    const total = words(roll, ".total").filter((text) => text !== "?");
    return sentence([...words(roll, "p:first-child > span:not([class])"), ...total, ...words(roll, ".verdict, .tag.accent")]);
  }

  function newsOf(card) {
    if (!isNew(`${card.id} whole`, card.className + card.textContent)) return "";
    const waits = card.matches(".waiting") ? card.parentElement.dataset.waiting : "";
    // An old entry slides into view when a newer one is taken away.
    const isOld = !said.has(card.id) && !waits && number(card) <= newestAtLoad;
    const heading = sentence([words(card, ".who, .what, q").join(" ")]);
    const parts = [...card.querySelectorAll(".roll")].map((roll) => [roll.id, rollSentence(roll)]);
    parts.push([`${card.id} news`, words(card, ".news-line").join()], [`${card.id} waits`, waits]);
    const changed = parts.filter(([key, text]) => isNew(key, text) && text).map(([, text]) => text);
    return (isNew(card.id, heading) || changed.length) && !isOld ? [heading, ...changed].join(" ") : "";
  }

  function turnNews() {
    const turn = document.getElementById("turn");
    const whose = turn ? sentence(words(turn, "p > *")) : "";
    return isNew("turn", whose + turn?.dataset.mine) ? whose : "";
  }

  const news = () => [...cards().sort((a, b) => number(a) - number(b)).map((card) => [newsOf(card), card.id]), [turnNews()]];

  document.addEventListener("page:changed", () => {
    // What was taken out of the feed must not stay here to be read.
    for (const line of [...voice.children]) if (line.cardId && !document.querySelector(`#${line.cardId}:not(.removed)`)) line.remove();
    for (const [textContent, cardId] of news().filter(([text]) => text)) {
      const line = voice.appendChild(Object.assign(document.createElement("p"), { textContent, cardId }));
      setTimeout(() => line.remove(), LINGER_MS);
    }
  });
  news();
  document.body.append(voice);
})();
