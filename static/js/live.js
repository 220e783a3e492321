// Keeps a campaign page current. The socket only says what changed; the page is then fetched again.
(() => {
  const NOT_A_MEMBER = 4403;
  const MAX_RETRY_MS = 8000;
  const GRACE_MS = 1500;
  const page = () => document.getElementById("page");
  const shown = () => Number(page().dataset.revision);
  const loadAnew = () => document.dispatchEvent(new Event("page:stale"));
  const offline = document.getElementById("offline");
  let heard = shown();
  let needed = heard;
  let socket, shownAtConnect, retry, warning, attempts = 0, fetching = false;

  async function catchUp() {
    if (needed <= shown() && document.body.dataset.live) document.body.dataset.current = heard;
    // A form's own reply usually brings the change along.
    if (fetching || needed <= shown() || document.querySelector("form.htmx-request")) return;
    fetching = true;
    const before = shown();
    const swap = { source: document.body, target: "#page", select: "#page", swap: "morph" };
    await htmx.ajax("GET", location.pathname + location.search, swap).catch(() => {});
    fetching = false;
    const stuck = shown() === before;
    offline.hidden = !stuck && socket.readyState === WebSocket.OPEN;
    setTimeout(catchUp, stuck ? MAX_RETRY_MS : 0);
  }

  function hear({ data }) {
    const { revision, topics = [] } = JSON.parse(data);
    // The server counts less than this page had before it asked, so a backup has been restored.
    if (revision < shownAtConnect) return loadAnew();
    const watched = page().dataset.topics.split(" ");
    const missedSome = revision > heard + (topics.length ? 1 : 0);
    if (watched[0] && (missedSome || topics.some((topic) => watched.includes(topic)))) needed = revision;
    heard = Math.max(heard, revision);
    attempts = 0;
    clearTimeout(warning);
    warning = null;
    offline.hidden = true;
    document.body.dataset.live = "on";
    catchUp();
  }

  function lost() {
    delete document.body.dataset.live;
    warning ??= setTimeout(() => (offline.hidden = false), GRACE_MS);
  }

  function connect() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = null;
      socket.close();
    }
    shownAtConnect = shown();
    socket = new WebSocket(location.origin.replace("http", "ws") + page().dataset.socket);
    socket.onmessage = hear;
    socket.onclose = ({ code }) => {
      if (code === NOT_A_MEMBER) {
        delete document.body.dataset.live;
        return loadAnew();
      }
      lost();
      retry = setTimeout(connect, Math.min(MAX_RETRY_MS, 250 * 2 ** attempts++));
    };
  }

  // A phone that slept may hold a dead socket that still looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  document.addEventListener("page:signed-in", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt === document.body) return;
    setTimeout(catchUp);
    // Turned away, and since signed in by some other way.
    if (detail.successful && socket.readyState === WebSocket.CLOSED) connect();
  });
  // What the page shows has been deleted, or is no longer this viewer's to see.
  document.addEventListener("htmx:responseError", ({ detail }) => {
    if (detail.elt === document.body && [403, 404].includes(detail.xhr.status)) loadAnew();
  });
  connect();
})();
