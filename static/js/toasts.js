// Receipts and other short messages. A script shows one by sending "toast" with an element or a text.
(() => {
  const SHOWN_MS = 6000;
  const WITH_BUTTON_MS = 12000;
  const toasts = document.getElementById("toasts");

  function show(content) {
    const toast = content.nodeType ? content : Object.assign(document.createElement("p"), { className: "toast", textContent: content });
    const hasButton = toast.querySelector("button, a");
    // One Undo at a time, so that it is clear what it undoes.
    if (hasButton) toasts.querySelector(".toast:has(button, a)")?.remove();
    toasts.append(toast);
    htmx.process(toast);
    while (toasts.children.length > 2) toasts.firstChild.remove();
    const timer = setInterval(() => {
      if (toast.matches(":focus-within, :has(.htmx-request)")) return;
      clearInterval(timer);
      toast.remove();
    }, hasButton ? WITH_BUTTON_MS : SHOWN_MS);
  }

  document.addEventListener("toast", ({ detail }) => show(detail));
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => xhr.status === 200 && elt.closest(".toast")?.remove());
  document.querySelectorAll("#messages > *").forEach(show);
})();
