// The chat's reader changes only when its writer changes it, so a whisper is never followed by a public line.
(() => {
  const select = () => document.getElementById("chat-to");
  let reader = select()?.value;

  function keepReader() {
    const to = select();
    if (!to) return;
    to.value = reader;
    const [chosen] = to.selectedOptions;
    const { text } = to.form.elements;
    to.setCustomValidity(chosen ? "" : to.dataset.gone);
    to.form.classList.toggle("whispering", Boolean(reader));
    text.placeholder = reader && chosen ? `${text.dataset.whisper} ${chosen.text}` : text.dataset.aloud;
  }

  // Any field's input, since a draft that comes back brings its reader along.
  function takeReader({ target }) {
    const to = select();
    if (target.form !== to?.form) return;
    reader = to.selectedIndex < 0 ? "gone" : to.value;
    keepReader();
  }

  document.addEventListener("input", takeReader);
  document.addEventListener("change", takeReader);
  document.addEventListener("page:changed", keepReader);
  // A reset goes back to the marked option.
  document.addEventListener("reset", ({ target }) => {
    if (target !== select()?.form) return;
    for (const option of select().options) option.defaultSelected = option.value === reader;
    queueMicrotask(keepReader);
  });
  keepReader();
})();
