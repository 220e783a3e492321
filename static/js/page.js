// Every reply is the whole page, morphed into place without disturbing what is being typed.
(() => {
  const DOUBLE_TAP_MS = 400;
  const LEAVING_MS = 3000;
  const TOAST_MS = 6000;
  const toasts = document.getElementById("toasts");
  const unsaved = new WeakSet(); // Forms whose fields, token included, must survive a morph.
  const typedSinceSent = new WeakSet();
  const leftAt = new WeakMap();
  const lastSent = new WeakMap();
  let saved = null; // The form whose reply is being swapped in.
  let savedIn = []; // The panel and fold around it, since the reply may remove the form itself.
  let problemCount = 0;

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const revision = (page) => Number(page.dataset.revision ?? 0);

  function showMessages(page) {
    for (const toast of page.querySelectorAll("#messages > *")) {
      toasts.append(toast);
      setTimeout(() => toast.remove(), TOAST_MS);
    }
    while (toasts.children.length > 2) toasts.firstChild.remove();
  }

  function isKept(node) {
    if (node.dataset?.fetchesItself !== undefined) return true;
    if (!node.matches?.("input, select, textarea") || !unsaved.has(node.form)) return false;
    return !(node.form === saved && node.type === "hidden");
  }

  function morph(page, next) {
    showMessages(next);
    // "View as" began or ended in another tab, and the two viewers' revisions do not compare.
    if (next.dataset.viewer !== page.dataset.viewer) return [...document.forms].some((form) => unsaved.has(form)) || location.reload();
    if (revision(next) < revision(page)) return; // Overtaken by a newer reply.
    Idiomorph.morph(page, next, {
      callbacks: {
        beforeNodeMorphed: (node) => !isKept(node),
        beforeNodeRemoved: (node) => !node.dataset?.problem,
        beforeAttributeUpdated: (name, node) => !(name === "open" && node.tagName === "DETAILS"),
      },
    });
    document.dispatchEvent(new Event("page:changed"));
  }

  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, page, fragment) {
      if (style !== "morph") return false;
      morph(page, fragment.querySelector("#page"));
      return [page];
    },
  });

  function clearProblems(form) {
    for (const problem of form.querySelectorAll("[data-problem], .error, .problem")) problem.remove();
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  }

  // A field's error goes under the field, anything else beside the button that was pressed.
  function showProblems(form, problems) {
    const button = lastSent.get(form).button ?? form.querySelector("button:not([type=button])");
    const row = button?.closest("li");
    for (const problem of problems) {
      problem.id = problem.dataset.problem = `problem-${++problemCount}`;
      problem.role = "alert";
      const field = problem.dataset.field && form.querySelector(`[name="${problem.dataset.field}"]`);
      const box = field?.closest(".field");
      field?.setAttribute("aria-invalid", "true");
      if (box) box.append(problem);
      else if (form.contains(row)) row.append(problem);
      else form.insertBefore(problem, [...form.children].find((child) => child.contains(button)) ?? null);
      for (let fold = problem; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    }
    // As many as fit come into view, and the first for certain.
    for (const problem of [...form.querySelectorAll("[data-problem]")].reverse()) problem.scrollIntoView({ block: "nearest" });
  }

  function showProblem(form, text) {
    showProblems(form, [Object.assign(document.createElement("p"), { className: "problem", textContent: text })]);
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (!form) return;
    unsaved.add(form);
    typedSinceSent.add(form);
    leftAt.delete(form);
  });

  // Sent twice, a plain form would drop its first reply, and with it a new account's session.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (event.timeStamp - leftAt.get(form) < LEAVING_MS) event.preventDefault();
    else leftAt.set(form, event.timeStamp);
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    const form = event.detail.elt;
    if (form.method !== "post") return;
    const button = event.detail.requestConfig.triggeringEvent?.submitter;
    const last = lastSent.get(form);
    // The first tap's reply can bring a new token before the second tap lands.
    if (last?.succeeded && last.button === button && event.timeStamp - last.at < DOUBLE_TAP_MS && !typedSinceSent.has(form)) {
      return event.preventDefault();
    }
    lastSent.set(form, { button, at: event.timeStamp });
    unsaved.add(form);
    typedSinceSent.delete(form);
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    const form = requestConfig.elt;
    const signedOut = xhr.status === 200 && new URL(xhr.responseURL).pathname !== location.pathname;
    if (signedOut && detail.target.id === "page") detail.shouldSwap = false;
    if (!lastSent.has(form)) return;
    clearProblems(form);
    if (detail.shouldSwap) {
      saved = form;
      savedIn = [form.closest("[popover]"), form.closest("details[data-closes]")];
      lastSent.get(form).succeeded = true;
      if (!typedSinceSent.has(form)) unsaved.delete(form);
    } else if (xhr.status === 422) {
      detail.isError = false;
      showProblems(form, [...parse(xhr.response).body.children]);
    } else {
      const advice = parse(xhr.response).getElementById("advice")?.textContent;
      showProblem(form, signedOut ? toasts.dataset.signedOut : (advice ?? toasts.dataset.unreachable));
    }
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (saved && !unsaved.has(saved)) {
      saved.reset();
      const [panel, fold] = savedIn;
      if (panel?.matches(":popover-open")) panel.hidePopover();
      fold?.removeAttribute("open");
    }
    saved = null;
  });

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail: { elt } }) => {
      if (!lastSent.has(elt)) return;
      clearProblems(elt);
      showProblem(elt, toasts.dataset.unreachable);
    });
  }

  showMessages(document);
})();
