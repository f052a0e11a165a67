// The half of the fence that runs in the page's own world, before the page's scripts. It has three levels:
// down, `onlyReads` while uxgrill scrolls or resizes, and `isUp` from its first key or pointer move on.
// It decides on all that scripts send. `fence.py` decides on what markup loads, such as pictures and pages.
() => {
  const key = Symbol.for("uxgrill.fence");
  if (window[key]) return;
  const { apply, construct } = Reflect, { parse, stringify } = JSON;
  const REPEATS_OF_A_POLL = 2, MAX_ENTRIES = 1000, SIGNAL = "uxgrill-fence ";
  const sent = new Map(), partners = new WeakMap(), transferredPorts = new WeakSet();
  const stops = [], heldWrites = [], errors = new Set(), writtenDatabases = new Set();
  let isUp = false, onlyReads = false, hasLeftTraces = false, hasWorker = false, obstacle = "", storage = [], sends = 0;

  /** Intercepts a method: `call` gets a function that runs the real one. It is a proxy, so that the page still finds it native. */
  function wrap(owner, name, call) {
    if (typeof owner?.[name] !== "function") return;
    owner[name] = new Proxy(owner[name], { apply: (real, self, args) => call(() => apply(real, self, args), args, self) });
  }

  function wrapClass(name, make) {
    if (!window[name]) return;
    const proxy = new Proxy(window[name], { construct: (real, args, kind) => make(() => construct(real, args, kind), kind) });
    window[name] = window[name].prototype.constructor = proxy;
  }

  /**
   * Whether a call must not go now. `write` is the address of one that may change the app's data, and is
   * empty if its answer cannot be read. `parts` tell it from other calls, so that a poll is known: what the
   * page was already sending over and over is stopped too, but is not counted as caused by uxgrill.
   */
  function holds(write, ...parts) {
    const isText = parts.length && parts.every((part) => typeof part === "string");
    const signature = isText ? parts.join(" ").slice(0, 500).replace(/\d{10,}|0\.\d{6,}/g, "") : null;
    const times = sent.get(signature) ?? 0, isHeld = isUp || (onlyReads && write !== null);
    if (times < REPEATS_OF_A_POLL) {
      if (isUp) stops.push("data");
      else sends++;
      if (isHeld && !isUp && write) noteHeld(write);
    }
    if (!isHeld && isText && (times || sent.size < MAX_ENTRIES)) sent.set(signature, times + 1);
    return isHeld;
  }

  function noteHeld(address) {
    if (window !== top) top.postMessage(SIGNAL + address, "*");
    else if (heldWrites.length < MAX_ENTRIES) heldWrites.push({ seconds: performance.now() / 1000, address });
  }

  /** Whether a request's body holds only GraphQL queries, as JSON, a batch, a form or bare text. */
  function isGraphqlQuery(body) {
    let documents = [body instanceof URLSearchParams ? body.get("query") : body];
    try {
      documents = [parse(body)].flat().map((operation) => operation?.query);
    } catch {}
    return documents.length > 0 && documents.every((text) => {
      const bare = typeof text === "string" ? text.replace(/"""[^]*?"""|"(\\.|[^"\\])*"|#.*/g, "") : "";
      return /^\s*((query|fragment)\b[^]*)?\{/.test(bare) && !/\}[\s,]*mutation\b/.test(bare);
    });
  }

  function holdsRequest(method, target, body) {
    const address = String(target?.url ?? target);
    if (/^(blob|data):/.test(address)) return false;
    const isRead = !onlyReads || /^(GET|HEAD|OPTIONS|QUERY)$/i.test(method) || isGraphqlQuery(body);
    return holds(isRead ? null : address.split("?")[0] || "/", method, address, body ?? "");
  }

  // A stopped call waits for ever, as on a slow network. A failure would bring retries and error dialogs.
  const never = () => new Promise(() => {});

  /** An object of this class that does nothing, for a socket or a worker that must not start. */
  function inertInstance(kind) {
    const thing = new EventTarget();
    for (let proto = kind.prototype; proto && proto !== EventTarget.prototype; proto = Object.getPrototypeOf(proto)) {
      for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(proto))) {
        const value = name === "readyState" ? 0 : name === "port" ? new MessageChannel().port1 : null;
        if (get) Object.defineProperty(thing, name, { value, writable: true, configurable: true });
      }
    }
    for (const name of ["send", "close", "postMessage", "terminate"]) thing[name] = () => {};
    return Object.setPrototypeOf(thing, kind.prototype);
  }

  const opened = new WeakMap();
  wrap(window, "fetch", (proceed, [target, options]) => {
    const decide = (body) => (holdsRequest(options?.method ?? target?.method ?? "GET", target, body) ? never() : proceed());
    const hasBodyInside = onlyReads && target instanceof Request && target.method === "POST" && !options?.body;
    return hasBodyInside && !target.bodyUsed ? target.clone().text().then(decide) : decide(options?.body);
  });
  wrap(XMLHttpRequest.prototype, "open", (proceed, [method, target], self) => (opened.set(self, [method, target]), proceed()));
  wrap(XMLHttpRequest.prototype, "send", (proceed, [body], self) => (holdsRequest(...(opened.get(self) ?? ["GET", ""]), body) ? undefined : proceed()));
  wrap(Navigator.prototype, "sendBeacon", (proceed, [target, body]) => holds("", String(target), body ?? "") || proceed());
  // These two outlast the wiping of a tab.
  wrap(window, "fetchLater", (proceed) => (holds("") ? { activated: false } : ((hasLeftTraces = true), proceed())));
  wrap(window.StorageBucketManager?.prototype, "open", (proceed) => ((hasLeftTraces = true), proceed()));
  for (const kind of ["WebSocket", "RTCDataChannel"]) wrap(window[kind]?.prototype, "send", (proceed, [data]) => (holds(kind, data) ? undefined : proceed()));
  for (const name of ["WebSocket", "WebTransport", "WebSocketStream", "EventSource", "Worker", "SharedWorker"]) {
    wrapClass(name, (make, kind) => {
      hasWorker ||= name.endsWith("Worker");
      if (holds(name.endsWith("Worker") ? name : null)) return inertInstance(kind);
      if (name === "WebTransport" || name === "WebSocketStream") obstacle = `a ${name} connection`;
      return make();
    });
  }

  // Frameworks schedule their own work through a channel whose two ends stay in the page.
  wrapClass("MessageChannel", (make) => {
    const channel = make();
    partners.set(channel.port1, channel.port2).set(channel.port2, channel.port1);
    return channel;
  });
  for (const kind of ["Worker", "ServiceWorker", "MessagePort", "BroadcastChannel"]) {
    wrap(window[kind]?.prototype, "postMessage", (proceed, [data, options], self) => {
      const staysHere = partners.has(self) && !transferredPorts.has(partners.get(self));
      if (!staysHere && holds(kind, data)) return;
      const given = options?.transfer ?? options;
      if (Array.isArray(given)) for (const port of given) if (partners.has(port)) transferredPorts.add(port);
      return proceed();
    });
  }

  // What is stored now, a worker or the next page could send.
  wrap(window.SyncManager?.prototype, "register", (proceed) => (holds("") ? never() : proceed()));
  for (const [kind, name] of [["ServiceWorkerContainer", "register"], ["Cache", "put"], ["CookieStore", "set"], ["FileSystemFileHandle", "createWritable"]]) {
    wrap(window[kind]?.prototype, name, (proceed) => (holds(null) ? never() : proceed()));
  }
  wrap(window.ServiceWorkerContainer?.prototype, "register", (proceed) => ((hasWorker = true), proceed()));
  for (const name of ["add", "put", "delete", "clear", "update"]) {
    for (const kind of [IDBObjectStore, IDBCursor]) {
      wrap(kind.prototype, name, (proceed) => {
        const request = proceed();
        if (holds(null)) request.transaction.abort();
        else if (onlyReads) writtenDatabases.add(request.transaction.db.name);
        return request;
      });
    }
  }
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  wrap(cookie, "set", (proceed) => (isUp || onlyReads ? undefined : proceed()));
  Object.defineProperty(Document.prototype, "cookie", cookie);

  /** Changes the fence's level. When it leaves the lowest, storage is saved for `restoreStorage`. */
  function setLevel(up, readsOnly) {
    const wasDown = !isUp && !onlyReads;
    isUp = up;
    onlyReads = readsOnly;
    try {
      if (wasDown && (up || readsOnly)) storage = [localStorage, sessionStorage].map((store) => [store, Object.entries(store)]);
    } catch {} // a sandboxed frame has none
  }

  /** Keeps a fenced page from hearing that it is left, when it would send what it has queued. */
  function muteLeaveEvent(event) {
    if (!isUp && !onlyReads) return;
    event.stopImmediatePropagation();
    if (event.type === "pagehide") restoreStorage();
  }

  function restoreStorage() {
    for (const [store, entries] of storage) {
      store.clear();
      for (const [name, value] of entries) store.setItem(name, value);
    }
    if (writtenDatabases.size) sessionStorage.setItem(SIGNAL, [...writtenDatabases].join("\n"));
  }

  /** Deletes the databases that the last page wrote to. It was allowed to cache what it read, but one may hold queued writes. */
  function dropWrittenDatabases() {
    for (const name of sessionStorage.getItem(SIGNAL)?.split("\n") ?? []) indexedDB.deleteDatabase(name);
    sessionStorage.removeItem(SIGNAL);
  }

  /** Disables prefetches, which pass a driver's intercept. These wrappers would slow every page down, so they come late. */
  function stopPrefetching() {
    const PREFETCHES = "link[rel~=prefetch i],link[rel~=prerender i],script[type=speculationrules i]";
    const disarm = (node) => node?.matches?.(PREFETCHES) && node.setAttribute(node.rel ? "rel" : "type", "text/plain");
    document.querySelectorAll(PREFETCHES).forEach((element) => element.remove());
    for (const [kind, ...names] of [[Node, "appendChild", "insertBefore"], [Element, "append", "prepend", "before", "after"]]) {
      for (const name of names) wrap(kind.prototype, name, (proceed, nodes) => (nodes.forEach(disarm), proceed()));
    }
  }

  /** Whether a link or a form leads to a download or a new tab, whose first request passes a driver's intercept. */
  function leadsElsewhere(element, submitter) {
    const target = submitter?.getAttribute("formtarget") ?? element.getAttribute("target") ?? document.querySelector("base[target]")?.getAttribute("target");
    return element.hasAttribute("download") || !["", "_self", "_top", "_parent"].includes(target?.toLowerCase() ?? "");
  }

  const holdsPost = (form, submitter) =>
    !isUp && onlyReads && /^post$/i.test(submitter?.getAttribute("formmethod") ?? form.getAttribute("method")) && holds("form");

  function blockLeaving(event) {
    if (event.type === "submit" && holdsPost(event.target, event.submitter)) event.preventDefault();
    if (!isUp) return;
    const selector = event.type === "click" ? "a[href],area[href]" : "form";
    const element = event.composedPath().find((node) => node instanceof Element && node.matches(selector));
    if (!element || event.defaultPrevented || !leadsElsewhere(element, event.submitter)) return;
    stops.push("page");
    event.preventDefault();
  }

  function watch(root) {
    for (const type of ["click", "submit"]) root.addEventListener(type, blockLeaving, true);
    return root;
  }

  const refuses = (element) => isUp && leadsElsewhere(element) && stops.push("page");
  // The probes ask with a copy of a link or a form that lies in a closed root.
  const refuseCopy = (event) => refuses(event.relatedTarget) && event.preventDefault();
  wrap(Element.prototype, "attachShadow", (proceed) => watch(proceed()));
  // These speak to a screen reader and leave nothing in the DOM, so `status-messages.js` is told of them.
  for (const [owner, name] of [[Document.prototype, "ariaNotify"], [Element.prototype, "ariaNotify"], [window, "alert"]]) {
    wrap(owner, name, (proceed, [text]) => (typeof text === "string" && dispatchEvent(new CustomEvent("uxgrill-notified", { detail: text })), proceed()));
  }
  wrap(window, "open", (proceed) => (isUp ? (stops.push("page"), null) : proceed()));
  wrap(HTMLFormElement.prototype, "submit", (proceed, _, form) => (refuses(form) || holdsPost(form) ? undefined : proceed()));
  // The click of a link that is in no document reaches no listener of the window.
  for (const name of ["click", "dispatchEvent"]) {
    wrap(HTMLAnchorElement.prototype, name, (proceed, _, link) => (!link.isConnected && refuses(link) ? undefined : proceed()));
  }

  /** Follows an order, and passes it on to the frames inside this one. */
  function applyOrder(order) {
    setLevel(isUp, order === "hold-writes");
    for (let i = 0; window[i]; i++) {
      try {
        window[i][key].applyOrder(order);
      } catch {
        window[i].postMessage(SIGNAL + order, "*");
      }
    }
  }

  function onFrameMessage(event) {
    if (typeof event.data !== "string" || !event.data.startsWith(SIGNAL)) return;
    event.stopImmediatePropagation();
    (window === top ? noteHeld : applyOrder)(event.data.slice(SIGNAL.length));
  }

  /** Answers `askFence` of the probes. Only strings pass between worlds, and a page may have changed `toJSON`. */
  function answerProbes({ detail: order }) {
    if (order.endsWith("-writes")) applyOrder(order);
    if (order === "restore-storage" && (isUp || onlyReads)) restoreStorage();
    if (order === "hold-writes" && obstacle) return;
    const list = (items) => `[${[...items].map((item) => stringify(item))}]`;
    const detail = `{"held": ${list(heldWrites)}, "errors": ${list(errors)}, "has_left_traces": ${hasLeftTraces}}`;
    dispatchEvent(new CustomEvent("uxgrill-fence-answer", { detail }));
  }

  /** Records a frame's uncaught error. Playwright does not say in which frame an error without a stack was raised. */
  function noteError({ error, reason, message }) {
    const thrown = error ?? reason ?? message, text = typeof thrown === "object" ? thrown?.message : thrown;
    if (window !== top && errors.size < MAX_ENTRIES) errors.add(typeof text === "string" ? text : "Object");
  }

  function listen() {
    watch(window);
    addEventListener("message", onFrameMessage, true);
    addEventListener("uxgrill-fence", answerProbes);
    addEventListener("uxgrill-fence-leave", refuseCopy);
    for (const type of ["error", "unhandledrejection"]) addEventListener(type, noteError);
    // An `unload` listener changes how a browser treats the page, so it waits until it is needed.
    for (const type of ["pagehide", "visibilitychange", ...(isUp ? ["unload"] : [])]) addEventListener(type, muteLeaveEvent, true);
  }

  /** Raises the fence, and returns what it has stopped since the last call. That is text, since a page may have changed `JSON`. */
  function raise() {
    if (!isUp) stopPrefetching();
    setLevel(true, onlyReads);
    listen(); // again, because `document.open` removes listeners
    let hasServiceWorker = false;
    try {
      hasServiceWorker = Boolean(navigator.serviceWorker?.controller);
    } catch {} // a sandboxed frame may not ask
    return `${obstacle}|${hasServiceWorker}|${stops.splice(0).join(" ")}`;
  }

  listen();
  Object.defineProperty(window, key, { value: { raise, applyOrder, isUp: () => isUp, onlyReads: () => onlyReads, sends: () => sends, hasWorker: () => hasWorker } });
  try {
    dropWrittenDatabases();
  } catch {} // a sandboxed frame has no storage
  try {
    if (parent[key].onlyReads()) applyOrder("hold-writes");
    if (parent[key].isUp()) raise();
  } catch {} // a frame of another origin
}
