// What can be scrolled, and what a scroll position shows.

/** The sizes of the document, and of each container on the screen that scrolls vertically. */
function readScrollers(/** @type {Scope} */ scope) {
  const selectorOf = bundleSelectorMaker(maskTest(scope));
  const { styleOf, isVisible } = visibilityTests();
  const page = pageScroller();
  const containers = allElements()
    .filter((element) => element !== page && /auto|scroll/.test(styleOf(element).overflowY))
    .filter((element) => element.scrollHeight > element.clientHeight && !element.matches("textarea,select"))
    .filter((element) => isVisible(element) && isOnScreen(element));
  const sizes = containers.map((element) => ({
    selector: selectorOf(element),
    width: element.clientWidth,
    height: element.clientHeight,
    scroll_height: element.scrollHeight,
  }));
  return [{ selector: null, width: innerWidth, height: innerHeight, scroll_height: page.scrollHeight }, ...sizes];
}

/**
 * Scrolls to a position, waits for its images, and lists the pinned elements and the images that have loaded.
 * @param {Scope & {container: string | null, top: number, timeout_ms: number}} request
 */
async function visitFold(request) {
  const { container, top, timeout_ms } = request;
  const scroller = container ? elementAt(container) : pageScroller();
  if (!scroller) throw new Error("the scrolling element is gone");
  scroller.scrollTo({ top, behavior: "instant" });
  // An observer hears of the scroll in one frame, and what it does is drawn in the next.
  await nextFrame();
  await awaitRepaint();
  const elements = allElements();
  const images = elements.filter((element) => element instanceof HTMLImageElement);
  const loading = images.filter((image) => !image.complete && isOnScreen(image));
  await Promise.race([Promise.allSettled(loading.map((image) => image.decode())), pause(timeout_ms)]);
  const isMasked = maskTest(request);
  const { styleOf, isWithinReach } = visibilityTests();
  const pinned = elements.filter((element) => /sticky|fixed/.test(styleOf(element).position));
  return {
    scroll_height: scroller.scrollHeight,
    pinned: pinned
      .filter((element) => isRendered(element) && isOnScreen(element) && isWithinReach(element))
      .map((element) => ({
        key: serialOf(element),
        tag: element.localName,
        classes: element.getAttribute("class") ?? "",
        position: styleOf(element).position,
      })),
    images: images
      .filter((image) => image.complete && image.naturalWidth)
      .map((image) => ({ key: serialOf(image), src: sourceOf(image, isMasked), has_alt: image.hasAttribute("alt") })),
  };
}

register({ "evidence-scrollers": readScrollers, "evidence-fold": visitFold });
