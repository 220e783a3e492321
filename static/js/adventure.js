// An adventure is saved as one types. Its pictures are dropped into the text, and its forms open in a panel.
(() => {
  const PAUSE_MS = 800;
  const RETRY_MS = 5000;
  const dialog = document.getElementById("dialog");
  const due = new Map(); // The timer of each part that has something to save.
  const sending = new Set();
  const refused = new WeakSet(); // Until its problem is settled, it is sent as any form is.
  const toast = (detail) => document.dispatchEvent(new CustomEvent("toast", { detail }));
  const say = (what) => (document.getElementById("saved").textContent = document.querySelector(".document").dataset[what]);
  let places = document.querySelectorAll(".place").length, isAdding = false;

  function post(address, body, headers) {
    body.set("csrfmiddlewaretoken", document.cookie.match(/csrftoken=(\w+)/)?.[1]);
    return fetch(address, { method: "POST", body, headers, redirect: "error" }).catch(() => null);
  }

  function later(form, ms) {
    clearTimeout(due.get(form));
    due.set(form, setTimeout(save, ms, form));
  }

  async function save(form) {
    if (sending.has(form)) return later(form, PAUSE_MS);
    clearTimeout(due.get(form));
    due.delete(form);
    sending.add(form);
    const reply = await post(form.action, new FormData(form), { "Dunkel-Typing": "true" });
    if (reply?.ok) form.elements.version.value = (await reply.json()).version;
    sending.delete(form);
    if (reply?.ok) {
      for (const problem of form.querySelectorAll("[data-problem]")) problem.remove();
      refused.delete(form);
      if (!due.has(form)) form.dispatchEvent(new Event("page:saved", { bubbles: true }));
      if (!due.size && !sending.size) say("saved");
      return;
    }
    say("unsaved");
    if (reply?.status !== 422) return form.isConnected && later(form, RETRY_MS);
    if (!refused.has(form)) form.requestSubmit();
    refused.add(form);
  }

  const saveAll = () => Promise.all([...due.keys()].map(save));

  function fit(area) {
    const { scrollY } = window;
    area.style.height = "auto";
    area.style.height = `${area.scrollHeight + 2}px`;
    scrollTo({ top: scrollY });
  }

  // A text with Markdown in it lies unseen over its rendering. Once touched it stays open, so that nothing jumps.
  function edit(area) {
    area.isOpen = true;
    area.parentElement.querySelector(".as-read")?.remove();
    fit(area);
  }

  function adopt() {
    document.documentElement.classList.add("saves-itself");
    for (const area of document.querySelectorAll(".part textarea")) area.isOpen ? edit(area) : fit(area);
    for (const button of document.querySelectorAll(".attach")) button.hidden = false;
    const titles = document.querySelectorAll(".place .title input");
    if (isAdding && titles.length > places) setTimeout(() => titles[titles.length - 1].select()), (isAdding = false);
    places = titles.length;
  }

  async function attach(area, files) {
    for (const picture of files) {
      const body = new FormData();
      body.set("picture", picture);
      if (area.name === "gm_text") body.set("gm_only", "true");
      say("saving");
      const reply = await post(`${area.form.action}pictures/`, body);
      const { words, problem } = (await reply?.json().catch(() => null)) ?? {};
      if (words) area.setRangeText(`${area.selectionEnd ? "\n" : ""}${words}\n`, area.selectionEnd, area.selectionEnd, "end");
      else toast(problem ?? document.getElementById("toasts").dataset.unreachable);
      area.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await saveAll();
    htmx.ajax("GET", location.pathname, { target: "#page", select: "#page", swap: "morph", source: document.body });
  }

  async function open(address) {
    const reply = await fetch(address).catch(() => null);
    const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
    const form = reply?.ok && !reply.redirected && page.querySelector("main form");
    if (!form) return (location = address);
    form.elements.next.value = location.pathname;
    dialog.querySelector("h2").textContent = page.querySelector("h1").textContent;
    dialog.querySelector("form").replaceWith(form);
    form.querySelector(".back").remove();
    htmx.process(form);
    dialog.showPopover();
    form.querySelector("input:not([type=hidden]), textarea").focus();
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".part [name]")) return;
    if (target.matches("textarea")) edit(target);
    say("saving");
    later(target.form, PAUSE_MS);
  });

  document.addEventListener("focusin", ({ target }) => target.matches(".part textarea") && edit(target));

  document.addEventListener("change", ({ target }) => {
    if (target.matches(".attach input")) attach(target.closest(".field").querySelector("textarea"), [...target.files]).then(() => (target.value = ""));
    else if (due.has(target.form)) save(target.form);
  });

  for (const name of ["drop", "paste"]) {
    document.addEventListener(name, (event) => {
      const files = [...((event.dataTransfer ?? event.clipboardData)?.files ?? [])];
      if (!files.length || !event.target.matches(".part textarea")) return;
      event.preventDefault();
      attach(event.target, files);
    });
  }
  document.addEventListener("dragover", (event) => event.target.matches?.(".part textarea") && event.dataTransfer.types.includes("Files") && event.preventDefault());

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".part .title input")) return;
    event.preventDefault();
    event.target.form.querySelector("textarea").focus();
  });

  // What is typed is saved before anything else reads it.
  document.addEventListener("click", async (event) => {
    const control = event.target.closest("#page :is(a[href]:not([href^='#']), form:not(.part) button)");
    if (!control || event.ctrlKey || event.metaKey) return;
    isAdding = Boolean(control.form?.action.endsWith("/places/new/"));
    if (control.matches("[data-dialog]")) return event.preventDefault(), open(control.href);
    if (!event.isTrusted || (!due.size && !sending.size)) return;
    event.preventDefault();
    for (let tries = 0; sending.size && tries < 50; tries++) await new Promise((done) => setTimeout(done, 100));
    await saveAll();
    control.click();
  }, true);

  document.addEventListener("visibilitychange", saveAll);
  document.addEventListener("page:changed", adopt);
  addEventListener("resize", adopt);
  adopt();
  if (location.hash.startsWith("#title-")) document.getElementById(location.hash.slice(1))?.select();
})();
