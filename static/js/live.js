// A campaign page's socket. What it says goes out as "live:message", to topics.js or frames.js.
(() => {
  const NOT_A_MEMBER = 4403;
  const TOO_MANY = 4429;
  const MAX_RETRY_MS = 8000;
  const GRACE_MS = 1500;
  const page = () => document.getElementById("page").dataset;
  const loadAnew = () => document.dispatchEvent(new Event("page:stale"));
  const offline = document.getElementById("offline");
  const why = offline.lastElementChild, usually = why.textContent;
  let socket, shownAtConnect, retry, warning, attempts = 0;

  function hear({ data }) {
    const detail = JSON.parse(data);
    // The server counts less than this page had before it asked, so a backup has been restored.
    if (detail.revision < shownAtConnect) return loadAnew();
    attempts = 0;
    clearTimeout(warning);
    warning = null;
    if (!document.body.dataset.live) {
      offline.hidden = true;
      document.body.dataset.live = "on";
    }
    document.dispatchEvent(new CustomEvent("live:message", { detail }));
  }

  function lost() {
    delete document.body.dataset.live;
    warning ??= setTimeout(() => (offline.hidden = false), GRACE_MS);
  }

  // A page that is pushed to says what it shows, so that the server need send nothing if that still holds.
  function address() {
    const { socket: path, viewer, digest } = page();
    const query = new URLSearchParams([...new URLSearchParams(location.search), ["viewer", viewer], ["digest", digest], ["language", document.documentElement.lang]]);
    return location.origin.replace("http", "ws") + path + (digest ? `?${query}` : "");
  }

  function connect() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    shownAtConnect = Number(page().revision);
    socket = new WebSocket(address());
    socket.onmessage = hear;
    socket.onclose = ({ code }) => {
      if (code === NOT_A_MEMBER) {
        delete document.body.dataset.live;
        return loadAnew();
      }
      why.textContent = code === TOO_MANY ? why.dataset.tooMany : usually;
      lost();
      retry = setTimeout(connect, Math.min(MAX_RETRY_MS, 250 * 2 ** attempts++));
    };
  }

  // A phone that slept may hold a dead socket that still looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  document.addEventListener("page:signed-in", connect);
  document.addEventListener("live:doubted", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  // Turned away, and since signed in by some other way.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== document.body && detail.successful && socket.readyState === WebSocket.CLOSED) connect();
  });
  connect();
})();
