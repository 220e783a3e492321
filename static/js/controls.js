// Small conveniences. Every form works without them.
(() => {
  const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

  // <fieldset data-sum="3"> shows the sum of its numbers in its <output>.
  function showSums() {
    for (const group of document.querySelectorAll("[data-sum]")) {
      const inputs = [...group.querySelectorAll("input[type=number]")];
      const sum = inputs.reduce((total, input) => total + Number(input.value), 0);
      group.querySelector("output").value = signed(sum);
      group.classList.toggle("balanced", sum === Number(group.dataset.sum));
    }
  }

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { step, copy, copied } = button.dataset;
    if (step) {
      const input = button.parentElement.querySelector("input");
      input.stepUp(Number(step));
      input.dispatchEvent(new Event("input", { bubbles: true }));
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
