// Files on their way up and down.
(() => {
  const STALLED_MS = 30000;
  const PATIENCE_MS = 1000;
  const { module, address } = document.currentScript.dataset;
  const words = document.getElementById("toasts").dataset;
  const toast = (detail) => document.dispatchEvent(new CustomEvent("toast", { detail }));
  const hasFile = (form) => [...form.querySelectorAll("[type=file]")].some((field) => field.files.length);

  function addProgress(form) {
    form.querySelector("progress")?.remove();
    const bar = Object.assign(document.createElement("progress"), { ariaLabel: words.uploading });
    bar.dataset.stays = "";
    return form.appendChild(bar);
  }

  function followWork(place, url, request) {
    const path = new URL(url, location).pathname;
    setTimeout(async () => request?.readyState === XMLHttpRequest.DONE || (await import(module)).follow(address, place, path, request), PATIENCE_MS);
  }

  // An upload takes as long as it needs, and is given up only when it stands still.
  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig: { path } } }) => {
    if (!elt.matches("[data-heavy]")) return;
    xhr.timeout = 0;
    followWork(elt, path, xhr);
    if (!hasFile(elt)) return;
    const bar = addProgress(elt);
    let watch;
    function moved({ loaded = 0, total = 1 }) {
      clearTimeout(watch);
      if (loaded === total) return bar.removeAttribute("value"); // The server works on it.
      bar.value = loaded / total;
      watch = setTimeout(() => (xhr.timeout = 1), STALLED_MS);
    }
    xhr.upload.addEventListener("progress", moved);
    xhr.addEventListener("loadend", () => {
      clearTimeout(watch);
      bar.remove();
    });
    moved({});
  });
  document.addEventListener("submit", ({ target, defaultPrevented }) => !defaultPrevented && target.matches("[data-heavy]") && followWork(target, target.action));

  document.addEventListener("change", ({ target }) => target.matches("[data-at-once]") && target.files.length && target.form.requestSubmit());

  // iOS opens a download over its home-screen app with no way back, so the file goes to the share sheet.
  async function download(link) {
    const reply = await fetch(link.href, { redirect: "error" });
    if (!reply.ok) throw new Error(reply.statusText);
    const [, encoded, plain] = reply.headers.get("Content-Disposition")?.match(/filename\*=utf-8''(.+)|filename="(.+)"/) ?? [];
    const content = await reply.blob();
    const files = [new File([content], plain ?? decodeURIComponent(encoded ?? link.pathname.split("/").pop()), { type: content.type })];
    // Sharing takes a fresh tap. Without HTTPS there is none, but a file held by the page opens with a way back.
    const offer = document.getElementById("file-ready").content.firstElementChild.cloneNode(true);
    const save = Object.assign(offer.querySelector("a"), { href: URL.createObjectURL(files[0]), download: files[0].name });
    save.addEventListener("click", (event) => {
      if (!navigator.canShare?.({ files })) return;
      event.preventDefault();
      navigator.share({ files }).catch(() => {}); // Closing the sheet is no failure.
    });
    toast(offer);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#page a");
    if (link?.matches("[data-heavy]")) followWork(link.parentElement, link.href);
    if (!link?.matches("[download]") || !navigator.standalone) return;
    event.preventDefault();
    toast(words.fetching);
    download(link).catch(() => toast(words.unreachable));
  });
})();
