// An empty box shows what its character will get: the common amount if they were there, or else nothing.
(() => {
  function showShares() {
    for (const box of document.querySelectorAll("[data-common]")) {
      const wasThere = box.closest("li").querySelector("[type=checkbox]").checked;
      box.placeholder = (wasThere && box.form.elements[box.dataset.common].value) || "0";
    }
    const inAll = document.getElementById("in-all");
    if (!inAll) return;
    const rewards = [...document.querySelectorAll("[data-reward]:checked")].map((box) => Number(box.dataset.reward));
    inAll.querySelector("output").value = rewards.reduce((sum, each) => sum + each, Number(inAll.closest("form").elements.improvement.value) || 0);
    inAll.hidden = false;
  }

  document.addEventListener("input", showShares);
  document.addEventListener("page:changed", showShares);
  showShares();
})();
