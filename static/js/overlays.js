// No link leaves the table. A tool's form opens as a dialog, and any other page in a frame over it.
(() => {
  const overlay = document.getElementById("overlay");
  const here = () => location.pathname + location.search;
  const isTable = (address) => new URL(address, location).pathname === location.pathname;
  const send = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  // The socket brings what the new address shows.
  function visit(address) {
    send("panels:close");
    history.replaceState(history.state, "", address);
    send("live:doubted");
  }

  async function openDialog(address) {
    const reply = await fetch(address).catch(() => null);
    if (!reply) return send("toast", document.getElementById("toasts").dataset.unreachable);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const form = reply.ok && !reply.redirected && page.querySelector("main form");
    if (!form) return openPage(address); // It says what is wrong.
    const id = `dialog-${form.getAttribute("id")}`;
    const dialog = new DOMParser().parseFromString(document.getElementById("dialog").innerHTML.replaceAll("dialog-", id), "text/html").body.firstChild;
    overlay.after(document.getElementById(id) ?? dialog.cloneNode()); // First, since two forms' fields can share ids.
    dialog.querySelector("h2").textContent = page.querySelector("h1").textContent;
    dialog.querySelector("form").replaceWith(form);
    send("page:regions", [dialog.outerHTML]);
    send("panels:close");
    document.getElementById(id).showPopover();
  }

  function adopt({ target: frame }) {
    const { contentDocument: page, contentWindow: { location: { href } } } = frame;
    if (isTable(href)) return visit(href);
    frame.title = overlay.querySelector("h2").textContent = page.title.replace(/ · Dunkel$/, "");
    frame.focus();
    page.addEventListener("keydown", ({ key }) => key === "Escape" && !page.querySelector(":popover-open") && overlay.hidePopover());
    page.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]");
      if (link && link.origin !== origin) link.target = "_blank";
      else if (link && isTable(link)) event.preventDefault(), visit(link.href);
    });
    page.addEventListener("htmx:beforeOnLoad", (event) => {
      const address = event.detail.xhr.getResponseHeader("HX-Redirect");
      if (address && isTable(address)) event.preventDefault(), visit(address);
    });
  }

  function openPage(src) {
    overlay.lastElementChild.replaceChildren(Object.assign(document.createElement("iframe"), { src, title: "…", onload: adopt }));
    overlay.querySelector("h2").textContent = "…";
    send("panels:close");
    overlay.showPopover();
    if (!history.state) history.pushState("overlay", ""); // So that Back closes it.
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'], [data-leaves], [target], [download])");
    if (link?.origin !== origin || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    (isTable(link) ? visit : "dialog" in link.dataset ? openDialog : openPage)(link.href);
  });

  document.addEventListener("htmx:configRequest", ({ detail: { verb, formData } }) => verb === "post" && formData.set("next", here()));
  document.addEventListener("table:visit", ({ detail }) => visit(detail));
  addEventListener("popstate", () => overlay.matches(":popover-open") && visit(here()));
  overlay.addEventListener("toggle", ({ newState }) => newState === "closed" && overlay.lastElementChild.replaceChildren());
})();
