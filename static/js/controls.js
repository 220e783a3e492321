// Small conveniences. Every form works without them.
(() => {
  const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
  const typed = (field) => Number(field.value.replace(/[−–]/, "-").replace(/\s/g, "")) || 0;

  // <fieldset data-sum="3"> shows the sum of its numbers in its <output>.
  function showSums() {
    for (const group of document.querySelectorAll("[data-sum]")) {
      const inputs = [...group.querySelectorAll("input[inputmode]")];
      const sum = inputs.reduce((total, input) => total + typed(input), 0);
      group.querySelector("output").value = signed(sum);
      group.classList.toggle("balanced", sum === Number(group.dataset.sum));
    }
  }

  function stepBy(step, input) {
    const { min = input.min || -Infinity, max = input.max || Infinity } = input.dataset;
    input.value = Math.max(min, Math.min(max, typed(input) + step));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A number that may be negative is a text field, which has no arrow keys of its own.
  document.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || !event.target.matches("[inputmode=text]")) return;
    event.preventDefault();
    stepBy(step, event.target);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { step, copy, copied } = button.dataset;
    if (step) {
      stepBy(Number(step), button.parentElement.querySelector("input"));
    } else if (copy) {
      document.getElementById(copy).select();
      // The clipboard API needs HTTPS, which a table's own network seldom has.
      if (document.execCommand("copy")) button.lastChild.textContent = copied;
    } else if ("print" in button.dataset) {
      print();
    }
  });

  // Times are shown in the device's zone, unless the account names another.
  document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

  document.addEventListener("input", showSums);
  document.addEventListener("page:changed", showSums);
  showSums();
})();
