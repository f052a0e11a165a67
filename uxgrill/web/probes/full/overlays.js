// The controls that may open something over the page, and what then lies there.

const CHOICE_LISTS = "[role=menu],[role=listbox],[role=tooltip]";
const GRID_SHARES = [0.03, 0.25, 0.5, 0.75, 0.97];

/** @type {{overlay: Element, isNew: (element: Element) => boolean} | null} what `readOverlay` found last */
let latestOverlay = null;

/** Whether an element is a plain button, or a link that leads to nothing that is visible already. */
function mayOpenOverlay(/** @type {Element} */ element) {
  if (element.matches("[aria-disabled=true i],[role=tab],[role=switch],[role=checkbox],[role=radio],[aria-pressed]")) return false;
  if (element.matches("a[href]")) {
    const href = element.getAttribute("href") ?? "";
    const target = href.length > 1 && href[0] === "#" ? fragmentTarget(href) : null;
    return !leadsToAnotherPage(element) && !(target && isRendered(target));
  }
  const submits = element.matches("button:not([type=button i])") && /** @type {HTMLButtonElement} */ (element).form !== null;
  return element.matches("button,[role=button],input[type=button i]") && !submits;
}

/** Lists the controls that may open a dialog. Those whose markup says so come first. */
function listOpeners(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  const openers = page.shown("a[href],button,[role=button],input[type=button i]").filter(isTabStop).flatMap((element) => {
    const target = namedTarget(element);
    const hooks = element.getAttributeNames().filter((name) => /^(data-|class$|id$|aria-haspopup$|command$)/.test(name));
    const declaresDialog = Boolean(target?.matches(DIALOGS)) || hooks.some((name) => PATTERNS.dialog_opener_attribute.test(`${name} ${element.getAttribute(name)}`));
    // What names a menu or a part of the page as its own opens no dialog.
    const isDisclosure = element.matches("[aria-haspopup=menu],[aria-haspopup=listbox],[data-toggle],[data-bs-toggle]");
    return declaresDialog || (mayOpenOverlay(element) && !isDisclosure) ? [{ ...candidateOf(element, page), declares_dialog: declaresDialog }] : [];
  });
  return [...openers.filter((one) => one.declares_dialog), ...openers.filter((one) => !one.declares_dialog)];
}

/**
 * Describes what the latest action laid over the page, if that has controls and the page is still behind it.
 * @param {Scope} scope
 */
function readOverlay(scope) {
  const { subject: opener, newlyShown, isNew } = runningWatch();
  const shown = newlyShown();
  if (!shown.length || !opener.isConnected || !isRendered(opener)) return null;
  const page = pageReader(scope);
  /** @param {Element} element */
  const hasControls = (element) => drawnTree(element).some((one) => isRendered(one) && (isTabStop(one) || page.styleOf(one).cursor === "pointer"));
  const floating = shown.filter((element) => /fixed|absolute/.test(page.styleOf(element).position));
  const overlay = shown.find((one) => one.matches(DIALOGS) && hasControls(one)) ?? floating.find(hasControls);
  if (!overlay) return null;
  latestOverlay = { overlay, isNew };
  const [box, openerBox] = [overlay.getBoundingClientRect(), opener.getBoundingClientRect()];
  const hits = GRID_SHARES.flatMap((x) => GRID_SHARES.map((y) => document.elementFromPoint(x * innerWidth, y * innerHeight)));
  const isDialog = overlay.matches(DIALOGS);
  // Along the axis on which they are furthest apart. It is negative if they overlap.
  const gap = Math.max(box.left - openerBox.right, openerBox.left - box.right, box.top - openerBox.bottom, openerBox.top - box.bottom);
  return {
    element: { ...page.describe(overlay), box: null },
    is_modal: overlay.matches(":modal,[aria-modal=true i]"),
    is_native: overlay.matches(":modal"),
    covered_share: hits.filter((hit) => hit && (isNew(hit) || drawnContains(hit, overlay) && !drawnContains(hit, opener))).length / hits.length,
    is_fixed: drawnClosest(overlay, (outer) => isNew(outer) && page.styleOf(outer).position === "fixed") !== null,
    centre: [(box.left + box.right) / 2 / innerWidth, (box.top + box.bottom) / 2 / innerHeight],
    is_tied: overlay.matches("[popover]") || opener.matches("[aria-expanded]") || (gap >= 0 && gap <= THRESHOLDS.anchored_overlay_max_gap_px),
    is_notice: !isDialog && (drawnWithin(overlay, SELECTORS.notice) !== null || overlay.querySelector(`:scope > :is(${SELECTORS.notice})`) !== null),
    is_list: !isDialog && (overlay.matches(CHOICE_LISTS) || overlay.querySelector(CHOICE_LISTS) !== null),
  };
}

const openOverlay = () => requireState(latestOverlay, "it was being used");

/**
 * Whether the overlay is still open, and whether the focus is inside it or on the page behind it.
 * @param {{wait: number}} request
 */
async function readOverlayFocus({ wait }) {
  if (wait) await pause(wait);
  await awaitQuietDom();
  const [{ overlay, isNew }, focused] = [openOverlay(), focusedElement()];
  const isInside = focused !== null && (drawnContains(overlay, focused) || isNew(focused));
  // A script's focus sentinels at the ends of a page are no part of it.
  const isBehind = focused !== null && !isInside && (holdsContent(focused) || focused.matches(CONTROLS));
  return { is_open: overlay.isConnected && isRendered(overlay) && isOnScreen(overlay), is_inside: isInside, is_behind: isBehind };
}

/** The overlay's first and last tab stops, its close buttons, and what in it only a pointer reaches. */
function readOverlayControls(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  const parts = drawnTree(openOverlay().overlay);
  const stops = parts.filter(isTabStop);
  const buttons = stops.filter((stop) => stop.matches(PRESSABLE) && !stop.matches("[type=checkbox i],[type=radio i]") && !leadsToAnotherPage(stop));
  const closeButtons = buttons.filter((one) => PATTERNS.close_button_text.test(page.nameOf(one)) || PATTERNS.close_button_attribute.test(`${one.getAttribute("class")} ${one.getAttributeNames()}`));
  /** @param {Element | undefined} element */
  const listed = (element) => (element ? candidateOf(element, page).element : null);
  return {
    first_stop: listed(stops[0]),
    last_stop: listed(stops.at(-1)),
    close_buttons: closeButtons.map(listed),
    other_buttons: buttons.length - closeButtons.length,
    clickables: listClickables(page, parts).map((one) => ({ ...one, element: { ...one.element, box: null } })),
  };
}

register({ openers: listOpeners, overlay: readOverlay, "overlay-focus": readOverlayFocus, "overlay-controls": readOverlayControls });
