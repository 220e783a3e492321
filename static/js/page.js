// A reply is the whole page, and a frame some regions of it. They are morphed in without disturbing what is typed.
(() => {
  const DOUBLE_TAP_MS = 400;
  const LEAVING_MS = 3000;
  const READING_MS = 10000;
  const toasts = document.getElementById("toasts");
  const signedOut = document.getElementById("signed-out");
  const signIn = signedOut.querySelector("a");
  const unsaved = new WeakSet(); // Forms whose fields, token included, must survive a morph.
  const withheld = new WeakMap(); // What a field of such a form would have become.
  const typedIn = new Map(); // The form that a field belonged to when it was filled in.
  const edited = new WeakSet();
  const typedSinceSent = new WeakSet();
  const leftAt = new WeakMap();
  const lastSent = new WeakMap();
  let saved = null; // The form whose reply is being swapped in.
  let savedIn = []; // The fold around it, and the panels that were open when it was sent.
  let problemCount = 0;
  let fresh = []; // Problems that may not have been read yet.

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const revision = (page) => Number(page.dataset.revision ?? 0);
  const paragraph = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });
  // Signing in changes the secret, so the one that the page was drawn with may be stale.
  const csrfSecret = () => document.cookie.match(/csrftoken=(\w+)/)?.[1];

  const showToast = (detail) => document.dispatchEvent(new CustomEvent("toast", { detail }));
  const showMessages = (page) => page.querySelectorAll("#messages > *").forEach(showToast);

  function isKept(node, next) {
    if (node.matches?.("[data-fetches-itself], [data-scripted]") || next.dataset?.stub !== undefined) return true;
    if (!node.matches?.("input, select, textarea")) return false;
    const isWithheld = unsaved.has(node.form) && !(node.form === saved && node.type === "hidden");
    if (isWithheld) withhold(node, next);
    else withheld.delete(node);
    return isWithheld;
  }

  // Its data is not typed, and the odds are read from it.
  function withhold(field, next) {
    withheld.set(field, next);
    for (const name in field.dataset) if (!(name in next.dataset)) delete field.dataset[name];
    Object.assign(field.dataset, next.dataset);
  }

  // A morph moves a field by its id, so a die typed for one creature would be rolled by the next.
  function clearMovedFields() {
    for (const [field, form] of typedIn) {
      if (field.isConnected && field.form === form) continue;
      typedIn.delete(field);
      if (field.isConnected) field.form?.reset();
    }
  }

  // What is open, where the focus is, and the class by which the popover polyfill knows an open panel.
  function isTheBrowsers(attribute, node) {
    if (attribute === "class") return node.classList.contains(":popover-open");
    return attribute === "open" ? node.tagName === "DETAILS" : attribute === "tabindex" && node === document.activeElement;
  }

  const callbacks = {
    beforeNodeMorphed: (node, next) => !isKept(node, next) && !node.isEqualNode(next),
    beforeNodeRemoved: (node) => !node.matches?.("[data-problem], [data-stays]"),
    beforeAttributeUpdated: (name, node) => !isTheBrowsers(name, node),
  };

  function renewTokens(reply) {
    const token = reply.querySelector("[name=token]");
    for (const field of token ? document.querySelectorAll("[name=token]") : []) {
      if (!isKept(field, token)) field.value = token.value;
    }
  }

  function change(morphing) {
    document.dispatchEvent(new Event("page:changing"));
    morphing();
    clearMovedFields();
    document.dispatchEvent(new Event("page:changed"));
    rescueProblems();
  }

  // Its fields become what they would have, had the form not been unsaved.
  function catchUp(form) {
    for (const field of [...form.elements]) if (withheld.has(field)) Idiomorph.morph(field, withheld.get(field).outerHTML, { callbacks });
  }

  function morph(page, next) {
    showMessages(next);
    if ("receipt" in next.dataset) {
      if (saved) catchUp(saved);
      return renewTokens(next);
    }
    // "View as" began or ended in another tab, and the two viewers' revisions do not compare.
    if (next.dataset.viewer !== page.dataset.viewer) return [...document.forms].some((form) => unsaved.has(form)) || location.reload();
    if (revision(next) < revision(page)) return renewTokens(next); // Overtaken by a newer reply.
    change(() => Idiomorph.morph(page, next, { callbacks }));
  }

  // A stub stands for a region that stays as it is. See common/regions.py.
  function morphRegion(html) {
    const next = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    for (const stub of next.querySelectorAll("template[data-region]")) {
      const twin = document.getElementById(stub.dataset.region).cloneNode();
      twin.dataset.stub = "";
      stub.replaceWith(twin);
    }
    const id = next.getAttribute("id");
    Idiomorph.morph(document.getElementById(id), next, { callbacks });
    if (/ (hx-|form=)/.test(html)) htmx.process(document.getElementById(id));
  }

  document.addEventListener("page:regions", ({ detail }) => change(() => detail.forEach(morphRegion)));

  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, page, fragment) {
      if (style !== "morph") return false;
      const next = fragment.querySelector("#page");
      morph(page, next);
      return "receipt" in next.dataset ? [] : [page]; // What htmx must look through for new forms.
    },
  });

  // Whoever loses a race is refused just as the winner's change takes the button away.
  function rescueProblems() {
    for (const { problem, at } of fresh) if (!problem.isConnected && Date.now() - at < READING_MS) showToast(problem.textContent);
    fresh = fresh.filter(({ problem }) => problem.isConnected);
  }

  function clearProblems(form) {
    fresh = fresh.filter(({ problem }) => !form.contains(problem));
    for (const problem of form.querySelectorAll("[data-problem], .error, .problem")) problem.remove();
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  }

  // At the table a button may stand outside its form, or where there is no room beside it.
  const hasRoom = (form) => !form.isConnected || (form.offsetHeight && !form.closest("#latest")) || !form.closest("#regions");

  // A field's error goes under the field, anything else beside the button that was pressed.
  function showProblems(form, problems) {
    const button = lastSent.get(form).button ?? form.querySelector("button:not([type=button])");
    const row = button?.closest("li");
    if (problems[0]?.matches(".toast")) {
      for (const panel of lastSent.get(form).panels) panel.hidePopover();
      return showToast(problems[0]);
    }
    if (!hasRoom(form)) return problems.forEach((each) => showToast(each.textContent));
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
    fresh = problems.filter((problem) => problem.matches(".problem")).map((problem) => ({ problem, at: Date.now() }));
    rescueProblems();
  }

  // Of a request that was not a form's, only one that somebody asked for is worth a word.
  function showFailure({ elt, triggeringEvent }, text = toasts.dataset.unreachable) {
    if (lastSent.has(elt)) showProblems(elt, [paragraph("problem", text)]);
    else if (["click", "change"].includes(triggeringEvent?.type)) showToast(text);
  }

  function showSignedOut(form) {
    const isInForm = lastSent.has(form) && hasRoom(form);
    signedOut.hidden = Boolean(isInForm || document.querySelector(".problem.signed-out"));
    if (!isInForm) return;
    const problem = paragraph("problem signed-out");
    problem.append(...signedOut.cloneNode(true).childNodes);
    showProblems(form, [problem]);
  }

  // A refused button has nothing to keep, and would be refused for ever if it kept an old turn or version.
  function release(form) {
    unsaved.delete(form);
    catchUp(form);
  }

  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (!form) return;
    typedIn.set(target, form);
    unsaved.add(form);
    edited.add(form);
    typedSinceSent.add(form);
    leftAt.delete(form);
  });

  // Sent twice, a plain form would drop its first reply, and with it a new account's session.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    const { csrfmiddlewaretoken } = form.elements;
    if (csrfmiddlewaretoken) csrfmiddlewaretoken.value = csrfSecret() ?? csrfmiddlewaretoken.value;
    if (event.timeStamp - leftAt.get(form) < LEAVING_MS) event.preventDefault();
    else leftAt.set(form, event.timeStamp);
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.lacksCookies = !csrfSecret();
    if (detail.verb === "post" && csrfSecret()) detail.formData.set("csrfmiddlewaretoken", csrfSecret());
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
    const panels = form.closest("[popover]") ? document.querySelectorAll(".panel:popover-open:not(.stays-open)") : [];
    lastSent.set(form, { button, panels, at: event.timeStamp });
    unsaved.add(form);
    typedSinceSent.delete(form);
  });

  function markSaved(form) {
    if (typedSinceSent.has(form)) return;
    unsaved.delete(form);
    form.dispatchEvent(new Event("page:saved", { bubbles: true }));
  }

  // A reply that leads to another page is never swapped in.
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
    if (lastSent.has(elt) && xhr.getResponseHeader("HX-Redirect")) markSaved(elt);
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    const form = requestConfig.elt;
    const { pathname } = new URL(xhr.responseURL);
    const isReceipt = xhr.getResponseHeader("Dunkel-Receipt");
    if (lastSent.has(form)) clearProblems(form);
    if (pathname === signIn.pathname || (xhr.status === 403 && requestConfig.lacksCookies)) {
      detail.shouldSwap = false;
      return showSignedOut(form);
    }
    if (detail.target.id === "page" && pathname !== location.pathname && !isReceipt) detail.shouldSwap = false;
    if (detail.shouldSwap) {
      if (!lastSent.has(form)) return;
      signedOut.hidden = true;
      saved = form;
      savedIn = [form.closest("details[data-closes]"), ...lastSent.get(form).panels];
      lastSent.get(form).succeeded = true;
      markSaved(form);
    } else if (xhr.status === 422 && lastSent.has(form)) {
      detail.isError = false;
      if (!edited.has(form)) release(form);
      showProblems(form, [...parse(xhr.response).body.children]);
    } else if (xhr.status !== 204) {
      showFailure(requestConfig, parse(xhr.response).getElementById("advice")?.textContent);
    }
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (saved && !unsaved.has(saved)) {
      saved.reset();
      edited.delete(saved);
      const [fold, ...panels] = savedIn;
      for (const panel of panels) if (panel.matches(":popover-open")) panel.hidePopover();
      if (fold?.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
      fold?.removeAttribute("open");
    }
    saved = null;
  });

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail: { elt, requestConfig } }) => {
      if (lastSent.has(elt)) clearProblems(elt);
      showFailure(requestConfig);
    });
  }

  // The page is no longer this viewer's. One who is signed out in the middle of a form keeps it.
  document.addEventListener("page:stale", async () => {
    const isBusy = [...document.forms].some((form) => unsaved.has(form));
    const reply = isBusy && (await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null));
    if (reply?.type === "opaqueredirect") showSignedOut();
    else if (reply !== null) location.reload();
  });

  document.addEventListener("page:signed-in", () => {
    signedOut.hidden = true;
    for (const problem of document.querySelectorAll(".problem.signed-out")) problem.textContent = toasts.dataset.signedIn;
  });

  // Over plain HTTP WebKit keeps even a no-store page for Back, and its viewer may have signed out since.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    document.body.hidden = true;
    location.reload();
  });

  document.documentElement.classList.toggle("framed", parent !== window);

  // This tab was opened only to sign in.
  if (location.hash === "#signed-in" && opener) {
    opener.document.dispatchEvent(new Event("page:signed-in"));
    close();
  }
})();
