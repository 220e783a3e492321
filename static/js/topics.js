// The socket only says which topics have changed. If the page watches one, it fetches itself again.
(() => {
  const RETRY_MS = 8000;
  const page = () => document.getElementById("page").dataset;
  const shown = () => Number(page().revision);
  let heard = shown();
  let needed = heard;
  let fetching = false;

  async function catchUp() {
    if (needed <= shown() && document.body.dataset.live) document.body.dataset.current = heard;
    // A form's own reply usually brings the change along.
    if (fetching || needed <= shown() || document.querySelector("form.htmx-request")) return;
    fetching = true;
    const before = shown();
    // The header keeps this page from using up a message that is meant for another tab.
    const swap = { source: document.body, target: "#page", select: "#page", swap: "morph", headers: { "Dunkel-Catching-Up": "true" } };
    await htmx.ajax("GET", location.pathname + location.search, swap).catch(() => {});
    fetching = false;
    const stuck = shown() === before;
    document.getElementById("offline").hidden = !stuck && Boolean(document.body.dataset.live);
    setTimeout(catchUp, stuck ? RETRY_MS : 0);
  }

  document.addEventListener("live:message", ({ detail: { revision, topics = [] } }) => {
    const watched = page().topics.split(" ");
    const missedSome = revision > heard + (topics.length ? 1 : 0);
    if (watched[0] && (missedSome || topics.some((topic) => watched.includes(topic)))) needed = revision;
    heard = Math.max(heard, revision);
    catchUp();
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.elt === document.body || setTimeout(catchUp));
  // What the page shows has been deleted, or is no longer this viewer's to see.
  document.addEventListener("htmx:responseError", ({ detail }) => {
    if (detail.elt === document.body && [403, 404].includes(detail.xhr.status)) document.dispatchEvent(new Event("page:stale"));
  });
})();
