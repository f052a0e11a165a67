// The half of the fence that stands in the page's own world. It stops what no driver can intercept, and what
// a page could keep to send later. It must run before the page's scripts, and is idle until it is raised.
() => {
  const key = Symbol.for("uxgrill.fence");
  if (window[key]) return;
  const { apply, construct } = Reflect;
  const REPEATS_OF_A_POLL = 2, MOST_REMEMBERED = 1000;
  const sent = new Map(), partners = new WeakMap(), handedOut = new WeakSet();
  const stops = [];
  let isUp = false, obstacle = "", storage = [], sends = 0;

  /** Proxies, so that a page which looks at a built-in still finds it native. */
  function wrap(owner, name, call) {
    if (typeof owner?.[name] !== "function") return;
    owner[name] = new Proxy(owner[name], { apply: (real, self, args) => call(() => apply(real, self, args), args, self) });
  }

  function wrapClass(name, make) {
    if (!window[name]) return;
    const proxy = new Proxy(window[name], { construct: (real, args, kind) => make(() => construct(real, args, kind), kind) });
    window[name] = window[name].prototype.constructor = proxy;
  }

  /** Whether this must not go. What the page was already sending over and over is not put down to an action. */
  function holds(...parts) {
    const isText = parts.every((part) => typeof part === "string");
    const sign = isText ? parts.join(" ").slice(0, 500).replace(/\d{10,}|0\.\d{6,}/g, "") : null;
    const times = sent.get(sign) ?? 0;
    if (isUp && times < REPEATS_OF_A_POLL) stops.push("data");
    if (!isUp && times < REPEATS_OF_A_POLL) sends++;
    if (!isUp && isText && (times || sent.size < MOST_REMEMBERED)) sent.set(sign, times + 1);
    return isUp;
  }

  // A stopped call waits for ever, as on a slow network. A failure would bring retries and error dialogs.
  const never = () => new Promise(() => {});

  function lifeless(kind) {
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
  const addressOf = (target) => (target instanceof URL ? target.href : (target?.url ?? target));
  const isLocal = (address) => /^(blob|data):/.test(address);
  wrap(window, "fetch", (go, [target, options]) => {
    const address = addressOf(target), method = options?.method ?? target?.method ?? "GET";
    return !isLocal(address) && holds(method, address, options?.body ?? "") ? never() : go();
  });
  wrap(XMLHttpRequest.prototype, "open", (go, [method, target], self) => (opened.set(self, [method, addressOf(target)]), go()));
  wrap(XMLHttpRequest.prototype, "send", (go, [body], self) => {
    const [method, address] = opened.get(self) ?? [];
    return !isLocal(address) && holds(method, address, body ?? "") ? undefined : go();
  });
  wrap(Navigator.prototype, "sendBeacon", (go, [target, body]) => holds(addressOf(target), body ?? "") || go());
  wrap(window, "fetchLater", (go) => (holds(null) ? { activated: false } : go()));
  for (const kind of ["WebSocket", "RTCDataChannel"]) wrap(window[kind]?.prototype, "send", (go, [data]) => (holds(data) ? undefined : go()));
  for (const name of ["WebSocket", "WebTransport", "WebSocketStream", "EventSource", "Worker", "SharedWorker"]) {
    wrapClass(name, (make, kind) => {
      if (holds(null)) return lifeless(kind);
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
    wrap(window[kind]?.prototype, "postMessage", (go, [data, options], self) => {
      const staysHere = partners.has(self) && !handedOut.has(partners.get(self));
      if (!staysHere && holds(data)) return;
      const given = options?.transfer ?? options;
      if (Array.isArray(given)) for (const port of given) if (partners.has(port)) handedOut.add(port);
      return go();
    });
  }

  // What is stored now, a worker or the next page could send.
  for (const kind of ["SyncManager", "ServiceWorkerContainer"]) wrap(window[kind]?.prototype, "register", (go) => (holds(null) ? never() : go()));
  for (const [kind, name] of [["Cache", "put"], ["CookieStore", "set"], ["FileSystemFileHandle", "createWritable"]]) {
    wrap(window[kind]?.prototype, name, (go) => (holds(null) ? never() : go()));
  }
  for (const name of ["add", "put", "delete", "clear", "update"]) {
    for (const kind of [IDBObjectStore, IDBCursor]) {
      wrap(kind.prototype, name, (go) => {
        const request = go();
        if (holds(null)) request.transaction.abort();
        return request;
      });
    }
  }
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  wrap(cookie, "set", (go) => (isUp ? undefined : go()));
  Object.defineProperty(Document.prototype, "cookie", cookie);

  function readStorage() {
    try {
      return [localStorage, sessionStorage].map((store) => [store, Object.entries(store)]);
    } catch {
      return []; // a sandboxed frame has none
    }
  }

  function leaveQuietly(event) {
    if (!isUp) return;
    event.stopImmediatePropagation();
    if (event.type !== "pagehide") return;
    for (const [store, entries] of storage) {
      store.clear();
      for (const [name, value] of entries) store.setItem(name, value);
    }
  }

  // A download, or a new tab's first request, passes a driver's intercept.
  function leadsElsewhere(element, submitter) {
    const target = submitter?.getAttribute("formtarget") ?? element.getAttribute("target") ?? document.querySelector("base[target]")?.getAttribute("target");
    return element.hasAttribute("download") || !["", "_self", "_top", "_parent"].includes(target?.toLowerCase() ?? "");
  }

  function keepHere(event) {
    if (!isUp) return;
    const selector = event.type === "click" ? "a[href],area[href]" : "form";
    const element = event.composedPath().find((node) => node instanceof Element && node.matches(selector));
    if (!element || event.defaultPrevented || !leadsElsewhere(element, event.submitter)) return;
    stops.push("page");
    event.preventDefault();
  }

  function watch(root) {
    for (const type of ["click", "submit"]) root.addEventListener(type, keepHere, true);
    return root;
  }

  const refuses = (element) => isUp && leadsElsewhere(element) && stops.push("page");
  wrap(Element.prototype, "attachShadow", (go) => watch(go()));
  wrap(window, "open", (go) => (isUp ? (stops.push("page"), null) : go()));
  wrap(HTMLFormElement.prototype, "submit", (go, _, form) => (refuses(form) ? undefined : go()));
  // The click of a link that is in no document reaches no listener of the window.
  for (const name of ["click", "dispatchEvent"]) {
    wrap(HTMLAnchorElement.prototype, name, (go, _, link) => (!link.isConnected && refuses(link) ? undefined : go()));
  }

  function listen() {
    watch(window);
    // An `unload` listener changes how a browser treats the page, so it waits until it is needed.
    for (const type of ["pagehide", "visibilitychange", ...(isUp ? ["unload"] : [])]) addEventListener(type, leaveQuietly, true);
  }

  /** Also tells what has been stopped since the last call. As text, since a page may have changed `JSON`. */
  function raise() {
    if (!isUp) storage = readStorage();
    isUp = true;
    listen(); // again, because `document.open` removes listeners
    let hasServiceWorker = false;
    try {
      hasServiceWorker = Boolean(navigator.serviceWorker?.controller);
    } catch {} // a sandboxed frame may not ask
    return `${obstacle}|${hasServiceWorker}|${stops.splice(0).join(" ")}`;
  }

  listen();
  Object.defineProperty(window, key, { value: { raise, isUp: () => isUp, sends: () => sends } });
  try {
    if (parent[key].isUp()) raise();
  } catch {} // a frame of another origin cannot load while the fence is up
}
