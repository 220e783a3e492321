// A search that narrows as one types is kept in the address, so that going back or a live update keeps it.
document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, successful } }) => {
  if (successful && "search" in elt.dataset) history.replaceState(null, "", xhr.responseURL);
});
