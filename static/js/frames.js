// The socket sends the regions that have changed. A frame fits only the page that it came `after`.
(() => {
  const ANSWER_WITHIN_MS = 2000;
  const page = document.getElementById("page").dataset;
  const doubt = () => document.dispatchEvent(new Event("live:doubted"));
  const held = [];
  const sending = new Set();
  let watch;

  function show({ revision, after, digest, regions }) {
    if (digest !== page.digest) {
      if (after !== page.digest) return revision < page.revision || doubt(); // A whole page came between.
      document.dispatchEvent(new CustomEvent("page:regions", { detail: regions }));
    }
    Object.assign(page, { digest, revision: Math.max(revision, page.revision) });
    document.body.dataset.current = page.revision;
  }

  // Frames wait for a form's reply, which must find the form as it was sent.
  const showHeld = () => sending.size || held.splice(0).forEach(show);

  document.addEventListener("live:message", ({ detail }) => {
    clearTimeout(watch);
    held.push(detail);
    showHeld();
  });

  const watchForMap = () => document.querySelectorAll("#map").forEach((map) => import(map.dataset.script));
  document.addEventListener("page:changed", watchForMap);
  watchForMap();

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (document.body.dataset.live) detail.headers["Dunkel-Pushed"] = "true";
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    sending.add(xhr);
    xhr.addEventListener("loadend", () => {
      sending.delete(xhr);
      // A dead socket looks like a quiet one, until it fails to bring one's own change.
      clearTimeout(watch);
      if (xhr.status === 200 && !held.length) watch = setTimeout(doubt, ANSWER_WITHIN_MS);
      showHeld();
    });
  });
})();
