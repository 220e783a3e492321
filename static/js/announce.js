// Tells screen readers what is new in the feed and whose turn it is. It reads the page, so it knows no secret.
(() => {
  const LINGER_MS = 30000;
  const voice = Object.assign(document.createElement("div"), { id: "announcements", className: "unseen", role: "log", ariaLive: "polite" });
  const said = new Map();
  const cards = () => [...document.querySelectorAll(".event[id^=card]")];
  const number = (card) => Number(card.id.split("-")[1]);
  const newestAtLoad = Math.max(0, ...cards().map(number));

  const words = (within, selector) => [...within.querySelectorAll(selector)].map((each) => each.textContent.trim());
  const sentence = (text) => text.replace(/\s+/g, " ").replace(/[^.!?]$/, "$&.");

  function isNew(key, text) {
    const before = said.get(key);
    said.set(key, text);
    return text !== before;
  }

  function newsOf(card) {
    const waits = card.matches(".waiting") ? card.parentElement.dataset.waiting : "";
    // An old entry slides into view when a newer one is taken away.
    const isOld = !said.has(card.id) && !waits && number(card) <= newestAtLoad;
    const told = [words(card, ".who, .what").join(" "), ...words(card, ".detail"), waits].filter(Boolean).map(sentence).join(" ");
    return isNew(card.id, told + card.querySelector(".d20")?.id) && !isOld ? told : "";
  }

  function turnNews() {
    const whose = document.getElementById("order") ? sentence(words(document, "#turn p > *").join(", ")) : "";
    return isNew("turn", whose) ? whose : "";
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
