// Finds the elements that one of uxgrill's selectors means.

// Stands in a selector or a locator where it enters a shadow root or a frame.
const BOUNDARY = " >>> ";

/** All matches of a selector. One that enters a frame matches nothing, unless `enterFrames` is set and the origin is the same. */
function elementsAt(/** @type {string} */ selector, enterFrames = false) {
  const [outermost, ...inner] = selector.split(BOUNDARY);
  /** @type {(host: any) => Document | ShadowRoot | null} */
  const rootIn = (host) => host.shadowRoot ?? (enterFrames ? host.contentDocument : null);
  return inner.reduce(
    (hosts, step) => hosts.flatMap((host) => [...(rootIn(host)?.querySelectorAll(step) ?? [])]),
    [...document.querySelectorAll(outermost)],
  );
}

/** @type {(selector: string, enterFrames?: boolean) => Element | null} the first match */
const elementAt = (selector, enterFrames) => elementsAt(selector, enterFrames)[0] ?? null;
