// For one who rolls real dice, a button that would roll asks what they showed.
(() => {
  const MOST_FACES = 20;
  const [pad, about, keys] = ["pad", "pad-dice", "pad-faces"].map((id) => document.getElementById(id));
  let button, sides, faces, answer;

  function roll(shown) {
    pad.hidePopover();
    answer = shown.join(" ");
    button.click();
    answer = undefined;
  }

  // A hundred-sided die is a row of tens and one of units.
  function ask(tens) {
    const size = sides[faces.length], isTens = size > MOST_FACES && tens === undefined;
    const values = Array.from({ length: size }, (_, place) => place + 1).filter((face) => (isTens ? face % 10 === 1 : tens === undefined || (face >= tens && face < tens + 10)));
    const dice = sides.map((each, place) => faces[place] ?? about.dataset.letter + each).join(" + ");
    about.textContent = `${(button.querySelector("span > b") ?? button.querySelector("span") ?? button).textContent.trim() || button.title} · ${dice}`;
    keys.replaceChildren(...values.map((face) => Object.assign(document.createElement("button"), {
      textContent: isTens ? `${face}–` : face,
      onclick: () => (isTens ? ask(face) : faces.push(face) < sides.length ? ask() : roll(faces)),
    })));
    pad.focus();
  }

  document.addEventListener("click", (event) => {
    const pressed = event.target.closest("button");
    const dice = pressed?.type === "submit" && (pressed.dataset.dice ?? pressed.form?.dataset.dice);
    if (!dice || !localStorage.real_dice || answer !== undefined || pressed.form.elements.faces?.value || pressed.matches(".unaimed")) return;
    event.preventDefault();
    [button, sides, faces] = [pressed, dice.split(" ").map(Number), []];
    pad.showPopover();
    ask();
  });

  document.getElementById("pad-skip").onclick = () => roll([]);
  document.addEventListener("htmx:configRequest", ({ detail }) => answer && detail.formData.set("faces", answer));
  // The button may have come to stand for another roll.
  document.addEventListener("page:changed", () => pad.matches(":popover-open") && !button.isConnected && pad.hidePopover());
})();
