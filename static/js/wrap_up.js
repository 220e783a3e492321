// An empty box shows what its character will get: the common amount if they were there, or else nothing.
(() => {
  function showShares() {
    for (const box of document.querySelectorAll("[data-common]")) {
      const wasThere = box.closest("li").querySelector("[type=checkbox]").checked;
      box.placeholder = (wasThere && box.form.elements[box.dataset.common].value) || "0";
    }
  }

  document.addEventListener("input", showShares);
  document.addEventListener("page:changed", showShares);
  showShares();
})();
