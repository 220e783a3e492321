// Keep the search in the address, so that going back from a match returns to the matches.
(() => {
  const field = document.querySelector(".rule-search input");
  const unsearched = field.value ? location.pathname : location.href;
  field.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) history.replaceState(null, "", field.value.trim() ? detail.xhr.responseURL : unsearched);
  });
})();
