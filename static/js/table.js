// Following the turn and the feed, and the sounds.
(() => {
  const PULL_PX = 24;
  const title = document.title;
  const find = (selector) => document.querySelector(selector);
  const mark = () => find("#turn").dataset.mark;
  const die = () => find("#latest .d20")?.id;
  const room = () => find("#place-title")?.textContent;
  let turn = mark(), heard = die(), read = room(), acting, audio, pulledFrom;

  function play(type, ...pitches) {
    if (!localStorage.sound || !audio) return;
    pitches.forEach((frequency, step) => {
      const tone = new OscillatorNode(audio, { type, frequency }), volume = new GainNode(audio);
      const start = audio.currentTime + step * 0.07, end = start + (type === "sine" ? 0.5 : 0.04);
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    });
  }

  function refresh() {
    const isMine = find("#turn.mine");
    document.title = isMine ? `${find("#turn p b").textContent} · ${title}` : title;
    if (mark() && mark() !== turn) {
      if (isMine) {
        navigator.vibrate?.([80, 60, 80]);
        play("sine", 523, 784);
      }
      // Whoever acts comes into hand.
      if (location.search.includes("hand=")) document.dispatchEvent(new CustomEvent("table:visit", { detail: location.pathname }));
    }
    if (die() && die() !== heard) play("triangle", 900, 640, 1100, 760);
    if (room() && room() !== read) find("#place-title").scrollIntoView();
    [turn, heard, read] = [mark(), die(), room()];
    const place = find("#turn-order [aria-current]");
    if (place && place !== acting) place.parentElement.scrollTop = (place.previousElementSibling ?? place).offsetTop;
    acting = place;
  }

  document.addEventListener("page:saved", ({ target }) => {
    if (!target.closest("#feed")) find("#feed").scrollTop = 0;
    refresh();
  });

  document.addEventListener("click", ({ target }) => {
    if (localStorage.sound) audio ??= new AudioContext(); // A browser allows it only after a tap.
    const sums = find(`#sums-${target.closest("[data-card]")?.dataset.card}`);
    if (!sums) return;
    sums.open = true;
    setTimeout(() => sums.scrollIntoView({ block: "nearest" }));
  });

  document.addEventListener("pointerdown", ({ target, clientY }) => (pulledFrom = target.closest("#latest") ? clientY : -Infinity));
  document.addEventListener("pointerup", ({ clientY }) => pulledFrom - clientY > PULL_PX && setTimeout(() => find("#talk").showPopover()));
  document.addEventListener("page:changed", refresh);
  refresh();
})();
