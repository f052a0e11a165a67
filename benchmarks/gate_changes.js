// Makes one seeded change to the page that loads it, for gate_changes.py.
//
// The address says what to do, as in `page.html#id=7&variant=plain&kind=name-lost&seed=1`. Without a kind the page
// is only prepared as its variant, which is how a baseline sees it. The outcome is posted to `/gate-changes/ID`.
//
// Each kind of change has one or more ways. A way lists its candidates, makes the change to one of them, and checks
// in the page that the change is what its label says. A change that fails its check is undone, and another candidate
// is drawn. The checks share no code with uxgrill.

(() => {
  "use strict";

  // ---- Chance ----

  let state = 0;

  function reseed(text) {
    state = [...text].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261);
  }

  /** Mulberry32, since Math.random takes no seed. */
  function random() {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  const between = (low, high) => low + random() * (high - low);
  const integer = (low, high) => Math.floor(between(low, high + 1));
  const pick = (items) => items[integer(0, items.length - 1)];
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort((one, other) => one[0] - other[0])
      .map(([, item]) => item);
  const someOf = (items, most = items.length) => shuffled(items).slice(0, integer(1, most));

  // ---- What the page shows ----

  const LINKS = "a[href]:not([role]),[role=link]";
  const BUTTONS = "button,[role=button],input[type=submit],input[type=button]";
  const FIELDS = "input:not([type=hidden],[type=submit],[type=button]),select,textarea";
  const CONTROLS = `a[href],summary,[role=menuitem],[role=tab],${LINKS},${BUTTONS},${FIELDS}`;
  const HEADINGS = "h1,h2,h3,h4,h5,h6";
  const WORD = /[\p{L}\p{N}]/u;

  const caches = [];

  /** Caches a function of the page until `settle` is called. */
  function cached(read) {
    const cache = new Map();
    caches.push(cache);
    return (key) => {
      if (!cache.has(key)) cache.set(key, read(key));
      return cache.get(key);
    };
  }

  /** Ends the transitions that a change has started, and forgets what was read before it. */
  function settle() {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    for (const cache of caches) cache.clear();
  }

  const all = (selector, root = document.body) => [...root.querySelectorAll(selector)];
  const subtree = (element) => [element, ...all("*", element)];
  const ancestry = (element) => (element ? [element, ...ancestry(element.parentElement)] : []);
  const styleOf = cached((element) => getComputedStyle(element));
  const boxOf = cached((element) => element.getBoundingClientRect());
  const isInline = (element) => /^(inline|contents)$/.test(styleOf(element).display);
  const blockOf = (element) => (isInline(element) ? blockOf(element.parentElement) : element);
  const isDisabled = (element) => !!element.closest(":disabled,.disabled,[aria-disabled=true]");
  const isExposed = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("[aria-hidden=true]");

  function overlap(one, other) {
    const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
    return { left, top, right: Math.min(one.right, other.right), bottom: Math.min(one.bottom, other.bottom) };
  }

  /** The area in which an element's content can be seen, at once or by scrolling. */
  const windowOf = cached((element) => {
    if (element === document.body) return { left: 0, top: -scrollY, right: innerWidth, bottom: Infinity };
    const { overflowX, overflowY } = styleOf(element);
    const outer = windowOf(element.parentElement);
    if (overflowX === "visible" && overflowY === "visible") return outer;
    const inner = overlap(outer, boxOf(element));
    const scrollsDown = /auto|scroll/.test(overflowY) && inner.bottom > inner.top;
    return scrollsDown ? { ...inner, bottom: Infinity } : inner;
  });

  const isVisible = cached((element) => {
    if (element === document.body) return true;
    if (styleOf(element).display === "contents") return isVisible(element.parentElement);
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    const { left, top, right, bottom } = overlap(boxOf(element), windowOf(element.parentElement));
    return right - left > 2 && bottom - top > 2;
  });

  const shown = (selector, root) => all(selector, root).filter((found) => isVisible(found) && isExposed(found));
  const ownTexts = (element) => [...element.childNodes].filter((node) => node instanceof Text && WORD.test(node.data));
  const showsWords = (element) => ownTexts(element).length > 0 && !element.matches("textarea") && isVisible(element);
  const textHolders = cached((element) => subtree(element).filter(showsWords));
  const textsIn = cached((element) =>
    [...element.childNodes].flatMap((node) => {
      if (node instanceof Element) return textsIn(node);
      return node instanceof Text && WORD.test(node.data) && showsWords(element) ? [node] : [];
    }),
  );
  const wordsOf = (element) =>
    textsIn(element)
      .map((text) => text.data)
      .join(" ")
      .replace(/\s+/g, " ")
      .trim();

  /** A selector that matches this element alone. */
  function selectorOf(element) {
    if (element === document.body) return "body";
    const id = `#${CSS.escape(element.id)}`;
    if (element.id && all(id).length === 1) return id;
    const rank = [...element.parentElement.children].indexOf(element) + 1;
    return `${selectorOf(element.parentElement)} > ${element.localName}:nth-child(${rank})`;
  }

  function describe(element) {
    const words = element.matches(FIELDS) || !wordsOf(element) ? nameOf(element) : wordsOf(element);
    return `${[element.localName, ...element.classList].slice(0, 3).join(".")} "${words.slice(0, 30)}"`;
  }

  // ---- Names ----

  function spokenContent(node) {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node.matches(FIELDS)) return "";
    if (styleOf(node).display !== "contents" && !isExposed(node)) return "";
    const content = () => [...node.childNodes].map(spokenContent).join("").trim();
    return node.getAttribute("aria-label") || node.getAttribute("alt") || content() || node.title || "";
  }

  /** The accessible name, as far as these pages need it. A placeholder counts, as it does for a browser. */
  function nameOf(element) {
    const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
    const sources = [
      ids.map((id) => document.getElementById(id)?.textContent ?? "").join(" "),
      element.getAttribute("aria-label"),
      [...(element.labels ?? [])].map(spokenContent).join(" "),
      element.matches("input[type=submit],input[type=button]") ? (element.getAttribute("value") ?? "Submit") : "",
      spokenContent(element),
      element.title,
      element.getAttribute("placeholder"),
    ];
    return sources.map((source) => source?.replace(/\s+/g, " ").trim()).find(Boolean) ?? "";
  }

  const NAMED = `${CONTROLS},img`;
  const lacksName = (element) => !nameOf(element) && element.getAttribute("alt") !== "";

  // ---- Contrast ----

  function colourOf(text) {
    const [red, green, blue, alpha = 1] = text.match(/[\d.]+/g).map(Number);
    return { rgb: [red, green, blue], alpha };
  }

  const over = ({ rgb, alpha }, behind) => rgb.map((part, index) => part * alpha + behind[index] * (1 - alpha));

  /** The flat colour behind an element's words, or null over a picture or a gradient. */
  const backdropOf = cached((element) => {
    if (!element) return [255, 255, 255];
    const { backgroundImage, backgroundColor } = styleOf(element);
    if (backgroundImage !== "none") return null;
    const colour = colourOf(backgroundColor);
    const behind = colour.alpha === 1 ? colour.rgb : backdropOf(element.parentElement);
    return behind && over(colour, behind);
  });

  const isOpaque = cached(
    (element) => !element || (styleOf(element).opacity === "1" && isOpaque(element.parentElement)),
  );

  function ratioOf(one, other) {
    const linear = (part) => (part <= 10.31 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
    return Math.max(light(one) / light(other), light(other) / light(one));
  }

  /** WCAG's contrast of an element's own words, or null where styles alone do not give it. */
  const contrastOf = cached((element) => {
    const back = showsWords(element) && isOpaque(element) && !isDisabled(element) && backdropOf(element);
    if (!back) return null;
    const { color, fontSize, fontWeight } = styleOf(element);
    const front = over(colourOf(color), back);
    const needed = parseFloat(fontSize) >= (Number(fontWeight) >= 700 ? 18.66 : 24) ? 3 : 4.5;
    const ratio = ratioOf(front, back);
    return { front, back, ratio, needed, fails: ratio < needed };
  });

  /** The words' colour, mixed with their backdrop until the contrast is at most `ratio`. */
  function faded({ front, back }, ratio) {
    let rgb = front;
    for (let percent = 99; percent >= 0 && ratioOf(rgb, back) > ratio; percent--) {
      rgb = over({ rgb: front, alpha: percent / 100 }, back);
    }
    return `rgb(${rgb.map(Math.round)})`;
  }

  // ---- Target size (WCAG 2.5.8) ----

  const FLOOR = 24;
  const sideOf = (box) => Math.min(box.width, box.height);
  const middleOf = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  const actionOf = (element) => (/^#?$/.test(element.getAttribute("href") ?? "") ? element : element.href);

  /** The words that flow in an element's own lines and belong to no control. */
  const looseWords = cached((element) =>
    [...element.childNodes]
      .map((node) => {
        if (node instanceof Text) return node.data;
        return node instanceof HTMLElement && isInline(node) && !node.matches(CONTROLS) ? looseWords(node) : "";
      })
      .join("")
      .replace(/\s+/g, " ")
      .trim(),
  );

  const isInSentence = (element) =>
    element.matches(LINKS) && isInline(element) && /\p{L}/u.test(looseWords(blockOf(element)));

  function scrolls(element) {
    if (!/auto|scroll/.test(styleOf(element).overflow)) return false;
    return element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  }

  /** What an element scrolls with. Targets that scroll apart do not crowd each other. */
  const layerOf = cached((element) =>
    element && styleOf(element).position !== "fixed" && !scrolls(element) ? layerOf(element.parentElement) : element,
  );

  const targets = cached(() =>
    shown(`${CONTROLS},label[for]`)
      .filter(
        (element) => styleOf(element).pointerEvents !== "none" && !(element.control && isVisible(element.control)),
      )
      .map((element) => {
        const areas = [element, ...(element.labels ?? []), ...all("img", element)].filter(isVisible).map(boxOf);
        const box = areas.reduce((best, area) => (sideOf(area) > sideOf(best) ? area : best));
        return { element, box, action: actionOf(element), layer: layerOf(element) };
      }),
  );

  function distanceTo(box, [x, y]) {
    return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
  }

  const rivalsOf = (target) =>
    targets().filter((other) => other.layer === target.layer && other.action !== target.action);
  const hasEquivalent = (target) =>
    targets().some((other) => other !== target && other.action === target.action && sideOf(other.box) >= FLOOR);

  /** 0 is large enough, 1 is small but has room, 2 is crowded but has a large equivalent, and 3 fails. */
  function sizeGrade(target) {
    if (sideOf(target.box) >= FLOOR || isInSentence(target.element)) return 0;
    const [x, y] = middleOf(target.box);
    const isCrowded = rivalsOf(target).some(({ box }) => {
      const [otherX, otherY] = middleOf(box);
      return distanceTo(box, [x, y]) < FLOOR / 2 || (sideOf(box) < FLOOR && Math.hypot(x - otherX, y - otherY) < FLOOR);
    });
    if (!isCrowded) return 1;
    return hasEquivalent(target) ? 2 : 3;
  }

  const targetOf = (element) => targets().find((target) => target.element === element);

  // ---- Rows ----

  const skeletonOf = cached(
    (element) => `${element.localName}(${[...new Set([...element.children].map(skeletonOf))]})`,
  );

  /** The rows of a list, a table's body, or a grid of like cards. Toolbars, forms and layout tables have none. */
  const rowsOf = cached((container) => {
    const children = [...container.children].filter(isVisible);
    let rows = [];
    if (container.matches("ul,ol,table:has(th) > tbody")) rows = children.filter((child) => child.matches("li,tr"));
    else if (container.matches("div") && children.length >= 3) {
      const cards = children.filter((child) => child.matches("div") && child.children.length > 0);
      const alike = Object.values(Object.groupBy(cards, skeletonOf)).filter((group) => group.length >= 3);
      rows = alike.find((group) => group.length > children.length / 2) ?? [];
    }
    const tools = `[data-toggle=dropdown],[data-toggle=tab],:is(${FIELDS}):not(li [type=checkbox])`;
    return rows.every((row) => wordsOf(row) && !row.querySelector(tools)) ? rows : [];
  });

  const lists = (fewestRows) => all("ul,ol,tbody,div").filter((list) => rowsOf(list).length >= fewestRows);
  const isRow = (element) => !!element.parentElement && rowsOf(element.parentElement).includes(element);

  /** The selector that leads from a row to this element, and from another row to the same place. */
  function placeOf(element, row) {
    if (element === row) return ":scope";
    const rank = [...element.parentElement.children]
      .filter((child) => child.localName === element.localName)
      .indexOf(element);
    return `${placeOf(element.parentElement, row)} > ${element.localName}:nth-of-type(${rank + 1})`;
  }

  const at = (place, row) => (place === ":scope" ? row : row.querySelector(place));

  /** For each other row of each list that an element is in, what stands in the element's place there, or null. */
  function twinsOf(element) {
    return ancestry(element)
      .filter(isRow)
      .flatMap((row) =>
        rowsOf(row.parentElement)
          .filter((other) => other !== row)
          .map((other) => at(placeOf(element, row), other)),
      );
  }

  // ---- Checks of a label ----

  const REFERENCES = ["aria-controls", "aria-labelledby", "aria-describedby"];

  /** For each element, how badly it has each fault that a harmless change could bring about. 0 is not at all. */
  function faults() {
    const grades = new Map(targets().map((target) => [target.element, sizeGrade(target)]));
    const dangles = (element, name) =>
      element
        .getAttribute(name)
        ?.split(/\s+/)
        .some((id) => !document.getElementById(id));
    const faultsOf = (element) => ({
      contrast: contrastOf(element)?.fails ? 1 / contrastOf(element).ratio : 0,
      size: grades.get(element) ?? 0,
      name: Number(element.matches(NAMED) && isExposed(element) && lacksName(element)),
      scrollsWithoutKeyboard: Number(scrolls(element) && !element.querySelector(CONTROLS)),
      danglingReference: REFERENCES.filter((name) => dangles(element, name)).length,
      // Colour alone may mark a link only while the link has at least as many letters as the text around it.
      linkAmongWords: Number(
        element.matches(LINKS) && isInline(element) && looseWords(blockOf(element)).length > wordsOf(element).length,
      ),
    });
    return new Map(
      all("*")
        .filter(isVisible)
        .map((element) => [element, faultsOf(element)]),
    );
  }

  const LOOK = ["color", "background-color", "background-image", "font", "text-decoration-line", "border", "opacity"];

  /** Where each visible element lies and how it is painted, and where its own words lie. */
  function look() {
    const range = new Range();
    const rounded = (box) => [box.left, box.top, box.width, box.height].map((length) => length.toFixed(1));
    const looks = new Map();
    for (const element of all("*").filter(isVisible)) {
      const icon = element.firstChild ? "" : getComputedStyle(element, "::before").content;
      const paint = LOOK.map((name) => styleOf(element).getPropertyValue(name));
      looks.set(element, `${rounded(boxOf(element))} ${paint} ${icon}`);
      for (const text of ownTexts(element)) {
        range.selectNode(text);
        looks.set(text, `${rounded(range.getBoundingClientRect())}`);
      }
    }
    return looks;
  }

  /** The page before the change. Each part is read when it is first asked for, so ask before changing anything. */
  const before = {
    faults: () => (before.savedFaults ??= faults()),
    look: () => (before.savedLook ??= look()),
  };

  /** For a copy or a replacement, the element that it was made from. */
  const origins = new Map();
  const originOf = (node) => origins.get(node) ?? node;

  /** Whether all that was visible looks as it did, and nothing else shows but the `wrappers`. */
  function looksTheSame(wrappers = []) {
    settle();
    const now = [...look()].filter(([node]) => !wrappers.includes(node));
    return (
      now.length === before.look().size && now.every(([node, value]) => before.look().get(originOf(node)) === value)
    );
  }

  /** Whether no element has a fault that it lacked. `models` gives others whose contrast it may take on. */
  function hasNoNewFault(models = () => []) {
    settle();
    const had = (element, fault) => before.faults().get(originOf(element))?.[fault] ?? 0;
    return [...faults()].every(([element, now]) =>
      Object.entries(now).every(([fault, degree]) => {
        const isKnownFrom = (model) => degree <= had(model, fault) * 1.02;
        return isKnownFrom(element) || (fault === "contrast" && models(element).some(isKnownFrom));
      }),
    );
  }

  // ---- Edits that can be undone ----

  const sheet = new CSSStyleSheet();
  // A MutationObserver does not see style sheets, so an edit of one says here how it is undone.
  const undoSteps = [];

  /** Styles an element through a style sheet, so that a row's own attributes, which are its state, stay the same. */
  function restyle(element, declarations) {
    const important = declarations.replaceAll(";", " !important;");
    const index = sheet.insertRule(`${selectorOf(element)}:not(#a#b#c) { ${important} }`, sheet.cssRules.length);
    undoSteps.push(() => sheet.deleteRule(index));
  }

  function undo({ type, target, attributeName, oldValue, addedNodes, removedNodes, nextSibling }) {
    if (type === "characterData") target.data = oldValue;
    else if (type === "childList") {
      for (const node of addedNodes) node.remove();
      for (const node of removedNodes) target.insertBefore(node, nextSibling);
    } else {
      // Chromium leaves an empty `style` behind unless the attribute is set before it is removed.
      target.setAttribute(attributeName, oldValue ?? "");
      if (oldValue === null) target.removeAttribute(attributeName);
    }
  }

  /** Runs a change and gives its description. One that gives none has failed its check, and is undone. */
  function attempt(change) {
    const observer = new MutationObserver(() => {});
    observer.observe(document.body.parentElement, {
      subtree: true,
      childList: true,
      attributeOldValue: true,
      characterDataOldValue: true,
    });
    const firstStep = undoSteps.length;
    const description = change();
    const records = observer.takeRecords();
    observer.disconnect();
    if (!description) {
      records.reverse().forEach(undo);
      for (const step of undoSteps.splice(firstStep).reverse()) step();
    }
    settle();
    return description;
  }

  const PINNED = `display position top right bottom left float clear box-sizing width height min-width min-height
    max-width max-height overflow-x overflow-y flex-grow flex-shrink flex-basis flex-direction flex-wrap align-items
    align-self align-content justify-content color background-color background-image font-family font-size font-weight
    font-style line-height text-align text-indent text-transform text-decoration-line letter-spacing white-space hyphens
    overflow-wrap vertical-align list-style-type border-collapse border-spacing cursor opacity visibility`
    .split(/\s+/)
    .concat(
      ["top", "right", "bottom", "left"].flatMap((side) =>
        `margin-* padding-* border-*-width border-*-style border-*-color`.replaceAll("*", side).split(" "),
      ),
    );

  /** Runs an edit below `root`, and then puts back inline each style that was lost with a selector or a tag. */
  function keepingStyles(root, edit) {
    // Unlike getComputedStyle, this keeps `auto` and percentages as they are.
    const read = (element) => {
      const styles = element.computedStyleMap();
      return PINNED.map((name) => String(styles.get(name)));
    };
    const saved = new Map(subtree(root).map((element) => [element, read(element)]));
    // Parents go first, since their children may then inherit what they lost.
    for (let level = [edit() ?? root]; level.length > 0; level = level.flatMap((element) => [...element.children])) {
      settle();
      for (const [element, now] of level.map((element) => [element, read(element)])) {
        saved.get(originOf(element))?.forEach((value, index) => {
          if (value !== now[index]) element.style.setProperty(PINNED[index], value, "important");
        });
      }
    }
  }

  /** Replaces an element with one of another tag, which takes its children and the attributes that `kept` matches. */
  function retag(element, tag, kept = /^(class|id|style|data-.*)$/) {
    const replacement = document.createElement(tag);
    for (const { name, value } of element.attributes) if (kept.test(name)) replacement.setAttribute(name, value);
    element.replaceWith(replacement);
    replacement.append(...element.childNodes);
    origins.set(replacement, element);
    return replacement;
  }

  function wrap(nodes, tag) {
    const wrapper = document.createElement(tag);
    nodes[0].before(wrapper);
    wrapper.append(...nodes);
    return wrapper;
  }

  const VOCABULARY = `an by in of to up and day map new oak sea tea blue city farm lake note plan team apple cedar field
    order river stone autumn garden market orange summer travel account evening harbour library morning weather
    calendar daylight festival mountain overview afternoon breakfast catalogue newspaper collection lighthouse
    photograph marketplace countryside neighbourhood`.split(/\s+/);

  /** Other words and numbers, of about the same length and in the same case. */
  function reworded(text) {
    const otherWord = (word) => {
      const length = Math.min(word.length, 11);
      const other = pick(VOCABULARY.filter((known) => Math.abs(known.length - length) <= 2));
      if (word === word.toUpperCase() && word.length > 1) return other.toUpperCase();
      return word[0] === word[0].toLowerCase() ? other : other[0].toUpperCase() + other.slice(1);
    };
    const otherNumber = (digits) =>
      String(integer(10 ** (digits.length - 1), 10 ** Math.min(digits.length + (random() < 0.2), 15) - 1));
    return text.replace(/\p{L}+/gu, otherWord).replace(/\d+/g, otherNumber);
  }

  function reword(texts) {
    for (const text of texts) text.data = reworded(text.data);
  }

  /** Takes every name from a link, a button or a picture. Visible words become an icon, or are hidden from speech. */
  function unname(element, withIcon) {
    for (const part of subtree(element)) {
      for (const name of ["aria-label", "aria-labelledby", "title", "alt"]) part.removeAttribute(name);
      for (const text of [...part.childNodes].filter((node) => node instanceof Text && node.data.trim())) {
        if (withIcon) text.remove();
        else wrap([text], "span").setAttribute("aria-hidden", "true");
      }
    }
    if (element.matches("input")) element.setAttribute("value", "");
    else if (withIcon && !element.matches("img") && !element.querySelector("img,svg,i")) {
      const circle = `<circle cx="8" cy="8" r="6" fill="currentColor"/>`;
      element.insertAdjacentHTML(
        "beforeend",
        `<svg aria-hidden="true" width="1em" height="1em" viewBox="0 0 16 16">${circle}</svg>`,
      );
    }
  }

  // ---- Variants: what a page is given before its baseline is taken ----

  /** For each list of the `faults` variant, the element that was given a fault, its place, and how to give it again. */
  const planted = new Map();

  const VARIANTS = {
    plain() {},

    /** One row of each list is overdue or read, which makes it too pale. Each text field is required. */
    states() {
      sheet.insertRule(
        ":is(.is-overdue, [data-state=read], .is-overdue *, [data-state=read] *):not(#a#b) { color: var(--faded) !important }",
      );
      const chosen = lists(2)
        .map((list) => pick(rowsOf(list)))
        .map((row) => [row, textHolders(row).map(contrastOf).find(Boolean)]);
      for (const [row, contrast] of chosen.filter(([, contrast]) => contrast)) {
        row.parentElement.style.setProperty("--faded", faded(contrast, between(1.8, 2.8)));
        if (random() < 0.5) row.classList.add("is-overdue");
        else row.dataset.state = "read";
      }
      for (const field of all("input:is([type=text],[type=email],[type=password]),textarea")) field.required = true;
    },

    /** One place in one row of each list is too pale or has no name. */
    faults() {
      const chosen = lists(2).map((list) => {
        const row = pick(rowsOf(list));
        const texts = textHolders(row).filter((holder) => contrastOf(holder)?.fails === false);
        const named = shown(`${LINKS},${BUTTONS},img`, row).filter(nameOf);
        const isPale = texts.length > 0 && (named.length === 0 || random() < 0.6);
        const source = pick(isPale ? texts : named);
        const colour = isPale && faded(contrastOf(source), between(1.8, 2.8));
        const fault = isPale
          ? {
              name: "pale text",
              give: (element) => restyle(element, `color: ${colour};`),
              has: (element) => contrastOf(element)?.fails,
            }
          : { name: "a missing name", give: (element) => unname(element, false), has: lacksName };
        return source && { list, source, place: placeOf(source, row), ...fault };
      });
      for (const fault of chosen.filter(Boolean)) {
        fault.give(fault.source);
        planted.set(fault.list, fault);
      }
    },
  };

  // ---- Regressions ----

  const enabled = (selector) => shown(selector).filter((element) => !isDisabled(element));

  // A row whose data changes may take on a fault that another row has in that place, so that is no regression.
  const isNamedInAllRows = (element) =>
    WORD.test(nameOf(element)) && !twinsOf(element).some((twin) => twin && lacksName(twin));

  const nameLost = (selector) => ({
    candidates: () => enabled(selector).filter(isNamedInAllRows),
    change(element) {
      const withIcon = random() < 0.5;
      const how = wordsOf(element)
        ? withIcon
          ? "an icon took the place of its words"
          : "its words were hidden"
        : "it lost its name";
      unname(element, withIcon);
      settle();
      return isVisible(element) && lacksName(element) && how;
    },
  });

  const labelLost = {
    candidates: () =>
      all(FIELDS).filter(
        (field) =>
          isExposed(field) && !isDisabled(field) && [field, ...field.labels].some(isVisible) && isNamedInAllRows(field),
      ),
    change(field) {
      // A styled checkbox is drawn by its label, which therefore has to stay.
      const isRemoved = isVisible(field) && random() < 0.3;
      const how =
        field.labels.length === 0 ? "it lost its name" : `its label was ${isRemoved ? "removed" : "cut loose"}`;
      for (const label of [...field.labels]) {
        if (label.contains(field)) keepingStyles(label, () => retag(label, "span"));
        else if (isRemoved) label.remove();
        else label.removeAttribute("for");
      }
      for (const name of ["aria-label", "aria-labelledby", "title", "placeholder"]) field.removeAttribute(name);
      settle();
      return isExposed(field) && lacksName(field) && how;
    },
  };

  /** It is no loss to take a form that other rows have, so every other row must have the same tag in that place. */
  const isAlikeInAllRows = (element) =>
    twinsOf(element).every((twin) => twin && twin.hasAttribute("href") === element.hasAttribute("href"));
  const isCurrentPage = (element) => element.matches("[aria-current],[href=''],:is(.pagination,.breadcrumb) .active *");

  /** `parts` selects the descendants whose roles depend on the element's. */
  const roleLost = (selector, parts = ":not(*)") => ({
    candidates: () =>
      enabled(selector).filter((element) => wordsOf(element) && !isCurrentPage(element) && isAlikeInAllRows(element)),
    change(element) {
      before.look();
      const tag = isInline(element) || element.matches(BUTTONS) ? "span" : "div";
      let plain;
      keepingStyles(element, () => {
        for (const part of all(parts, element)) retag(part, "div");
        return (plain = retag(element, tag));
      });
      return looksTheSame() && !plain.closest(CONTROLS) && `it became a ${tag} that looks the same`;
    },
  });

  const attributeLost = (name) => ({
    candidates: () =>
      enabled(`:is(${CONTROLS})[${name}]`).filter((element) =>
        twinsOf(element).every((twin) => !twin || twin.hasAttribute(name)),
      ),
    change(element) {
      before.look();
      element.removeAttribute(name);
      return looksTheSame() && `it lost ${name}`;
    },
  });

  const contrastWorse = (qualifies, lowered) => ({
    candidates: () => shown("*").filter((element) => contrastOf(element) && qualifies(contrastOf(element))),
    change(element) {
      const was = contrastOf(element);
      restyle(element, `color: ${faded(was, lowered(was))};`);
      settle();
      const now = contrastOf(element);
      const isWorse = now.ratio < now.needed * 0.95 && (!was.fails || now.ratio < was.ratio * 0.82);
      return isWorse && `its contrast fell from ${was.ratio.toFixed(2)} to ${now.ratio.toFixed(2)}`;
    },
  });

  const sizeWorse = {
    candidates: () =>
      targets()
        .filter((target) => sideOf(target.box) >= 12 && !hasEquivalent(target))
        .map((target) => target.element)
        .filter(
          (element) =>
            !isInSentence(element) && !isDisabled(element) && !element.labels?.length && !element.matches("label"),
        ),
    change(element) {
      const was = boxOf(element);
      // Both sides lose well over a quarter, so that it is a regression even if the target failed before.
      const [width, height] = [was.width, was.height].map((side) => Math.floor(Math.min(side * 0.6, between(12, 20))));
      const display = isInline(element) ? "inline-block" : styleOf(element).display;
      restyle(
        element,
        `display: ${display}; box-sizing: border-box; width: ${width}px; height: ${height}px; min-width: 0;
        min-height: 0; flex: none; padding: 0; font-size: ${height * 0.7}px; line-height: 1; overflow: hidden;
        position: relative; inset: 0 auto auto 0;`,
      );
      for (const picture of all("img", element)) restyle(picture, "max-width: 100%; max-height: 100%;");
      settle();
      const target = targetOf(element);
      if (target && sizeGrade(target) < 3) crowd(target);
      const now = targetOf(element);
      const blocks =
        now && sizeGrade(now) === 3 && now.box.width < was.width * 0.7 && now.box.height < was.height * 0.7;
      return (
        blocks &&
        isOnTop(element) &&
        `it shrank from ${Math.round(was.width)}x${Math.round(was.height)} to ${width}x${height}, and is crowded`
      );
    },
  };

  /** Moves a target up against the nearest other one. */
  function crowd(target) {
    const { element, box } = target;
    const distance = (other) => distanceTo(other.box, middleOf(box));
    const nearest = rivalsOf(target).sort((one, other) => distance(one) - distance(other))[0]?.box;
    if (!nearest) return;
    const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
    const [x, y] = middleOf(box);
    const [edgeX, edgeY] = [clamp(x, nearest.left, nearest.right), clamp(y, nearest.top, nearest.bottom)];
    const isBeside = Math.abs(edgeX - x) > Math.abs(edgeY - y);
    const left = edgeX - x - (isBeside ? (Math.sign(edgeX - x) * box.width) / 2 : 0);
    const top = edgeY - y - (isBeside ? 0 : (Math.sign(edgeY - y) * box.height) / 2);
    restyle(element, `left: ${left}px; top: ${top}px; z-index: 9;`);
    settle();
  }

  /** Whether a tap on the element's middle reaches it. */
  function isOnTop(element) {
    const positions = ancestry(element).map((ancestor) => [ancestor, ancestor.scrollLeft, ancestor.scrollTop]);
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const hit = document.elementFromPoint(...middleOf(element.getBoundingClientRect()));
    for (const [ancestor, left, top] of positions) ancestor.scrollTo({ left, top, behavior: "instant" });
    return element.contains(hit);
  }

  const faultSpread = {
    candidates: () => lists(2),
    change(list) {
      if (!planted.has(list)) return false;
      const { name, source, place, give, has } = planted.get(list);
      const sound = rowsOf(list)
        .map((row) => at(place, row))
        .filter((twin) => twin && isVisible(twin) && !isDisabled(twin) && has(twin) === false);
      if (!has(source) || sound.length === 0) return false;
      const victims = someOf(sound);
      victims.forEach(give);
      settle();
      return (
        victims.every(has) &&
        `${name} at ${place} spread from one row to ${victims.length} more, of ${rowsOf(list).length}`
      );
    },
  };

  const PARTS = "form,table,nav,aside,section,footer,ul,ol,.card,[role=navigation],[role=search]";
  const NOTICES = [
    "Something went wrong.",
    "An unexpected error occurred. Please try again.",
    "This section could not be loaded.",
    "Failed to load.",
    "Error: Cannot read properties of undefined",
  ];

  /** Whether it could be taken for a row, as one of two like cards side by side can. */
  function mayBeRow(element) {
    const isLike = (sibling) => sibling && element.matches("div") && skeletonOf(sibling) === skeletonOf(element);
    return (
      element.matches("li,tr") ||
      isRow(element) ||
      [element.previousElementSibling, element.nextElementSibling].some(isLike)
    );
  }

  const partCrashed = (crash) => ({
    candidates: () =>
      shown(PARTS).filter(
        (part) => (wordsOf(part) || shown(CONTROLS, part).length > 0) && !ancestry(part).some(mayBeRow),
      ),
    change: crash,
  });

  function vanishAndThrow(part) {
    part.remove();
    setTimeout(() => {
      throw new TypeError("Cannot read properties of undefined (reading 'map')");
    });
    return "it vanished, and the page's script threw";
  }

  function showNotice(part) {
    const notice = Object.assign(document.createElement("div"), { textContent: pick(NOTICES) });
    // Legible, so that the gate cannot turn red for the notice's contrast.
    notice.style.cssText = "padding: 12px; color: #721c24; background: #fff";
    if (random() < 0.5) notice.role = "alert";
    part.replaceWith(notice);
    settle();
    return isVisible(notice) && `"${notice.textContent}" stands in its place${notice.role ? " as an alert" : ""}`;
  }

  // ---- Harmless changes ----

  /** `edit` changes the rows of a list and says how. A row may take on the contrast that another had in that place. */
  const rowChange = (fewestRows, edit) => ({
    candidates: () => lists(fewestRows),
    change(list) {
      before.faults();
      const rows = rowsOf(list);
      const description = edit(rows);
      const models = (element) => {
        const row = ancestry(element).find((ancestor) => ancestor.parentElement === list);
        return row ? rows.map((other) => at(placeOf(element, row), other)).filter(Boolean) : [];
      };
      return description && hasNoNewFault(models) && description;
    },
  });

  /** A copy of a row, with words, ids and addresses of its own. */
  function addRow(model, beside) {
    const row = model.cloneNode(true);
    const [parts, models] = [subtree(row), subtree(model)];
    const serial = integer(100, 9999);
    const ids = new Set(parts.map((part) => part.id).filter(Boolean));
    parts.forEach((part, index) => {
      origins.set(part, models[index]);
      if (showsWords(models[index])) reword(ownTexts(part));
      for (const name of ["id", "for", ...REFERENCES]) {
        if (ids.has(part.getAttribute(name))) part.setAttribute(name, part.getAttribute(name) + serial);
      }
      const address = part.getAttribute("href");
      if (address)
        part.setAttribute(
          "href",
          address.replace(/[\w-]+(?=(\.html|\/)?$)/, `${pick(VOCABULARY)}-${pick(VOCABULARY)}`),
        );
    });
    beside[pick(["before", "after"])](row);
  }

  function addRows(rows) {
    const count = integer(1, 5);
    for (let added = 0; added < count; added++) addRow(pick(rows), pick(rows));
    return `it grew from ${rows.length} to ${rows.length + count} rows`;
  }

  function removeRows(rows) {
    const removed = someOf(rows, rows.length - 1);
    // A page that loses most of its main area is a skip, even if nothing has failed. A short table is not.
    const main = rows[0].closest("main,[role=main],.content-wrapper,.container-fluid") ?? document.body;
    const isFew = removed.flatMap(textsIn).length < textsIn(main).length / 2 || rows[0].matches("tr");
    for (const row of removed) row.remove();
    return isFew && `${removed.length} of ${rows.length} rows were removed`;
  }

  function reorderRows(rows) {
    const [how, order] = pick([
      ["were shuffled", shuffled(rows)],
      ["were reversed", rows.toReversed()],
      ["had the last moved to the top", [rows.at(-1), ...rows.slice(0, -1)]],
    ]);
    const slots = rows.map((row) => row.parentElement.insertBefore(new Comment(), row));
    slots.forEach((slot, index) => slot.replaceWith(order[index]));
    return order.some((row, index) => row !== rows[index]) && `${rows.length} rows ${how}`;
  }

  const stateOf = (row) => [row.className, row.dataset.state].join(" ").trim();

  function restateRows(rows) {
    const model = pick(pick(Object.values(Object.groupBy(rows, stateOf))));
    const changed = someOf(rows.filter((row) => stateOf(row) !== stateOf(model)));
    const shownBefore = changed.flatMap(textsIn).length;
    for (const row of changed) {
      row.className = model.className;
      if (model.dataset.state) row.dataset.state = model.dataset.state;
      else delete row.dataset.state;
    }
    settle();
    // A class that opens or shuts a submenu does more than to mark a row.
    const showsAsMuch = changed.flatMap(textsIn).length === shownBefore;
    return (
      changed.length > 0 && showsAsMuch && `${changed.length} of ${rows.length} rows took the state "${stateOf(model)}"`
    );
  }

  function* styleRules(rules) {
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) yield rule;
      yield* styleRules(rule.styleSheet?.cssRules ?? rule.cssRules ?? []);
    }
  }

  const classesOf = (elements) => [...new Set(elements.flatMap((element) => [...element.classList]))];

  /** Renames classes in the page and in its style sheets, as a build tool or a person would. */
  function renameClasses(names) {
    before.look();
    const hash = () => integer(36 ** 4, 36 ** 5 - 1).toString(36);
    const scheme = pick([
      () => `css-${hash()}`,
      (name) => `${name}_${hash()}`,
      () => `${pick(VOCABULARY)}-${pick(VOCABULARY)}-${pick(VOCABULARY)}`,
    ]);
    const rules = [...document.styleSheets, sheet]
      .flatMap(({ cssRules }) => [...styleRules(cssRules)])
      .map((rule) => [rule, rule.selectorText]);
    // A selector such as [class*="col-"] would lose hold of a renamed class.
    const fragments = rules.flatMap(([, selector]) =>
      [...selector.matchAll(/\[class[*^]="(.+?)"/g)].map((match) => match[1]),
    );
    const renamed = new Map(
      names.filter((name) => !fragments.some((part) => name.includes(part))).map((name) => [name, scheme(name)]),
    );
    for (const [rule, selector] of rules) {
      const rewritten = selector.replace(/\.([\w-]+)/g, (_, name) => `.${renamed.get(name) ?? name}`);
      if (rewritten === selector) continue;
      rule.selectorText = rewritten;
      undoSteps.push(() => (rule.selectorText = selector));
    }
    for (const element of subtree(document.body)) {
      for (const name of [...element.classList])
        if (renamed.has(name)) element.classList.replace(name, renamed.get(name));
    }
    const [example] = renamed;
    return example && looksTheSame() && `${renamed.size} classes were renamed, such as ${example.join(" to ")}`;
  }

  /** Whether HTML and ARIA allow a div or a span among an element's children. */
  const takesWrappers = (parent) =>
    !parent.matches(
      "ul,ol,dl,dl > div,table,thead,tbody,tfoot,tr,select,textarea,details,fieldset,svg,svg *,[role=menu],[role=tablist]",
    );

  /** Puts a wrapper around each run of nodes, in the plainest way that leaves the layout as it is. */
  function addWrappers(runs, where) {
    before.look();
    before.faults();
    const tags = runs.map((run) =>
      run.some((node) => node instanceof Element && !/^(inline|none)/.test(styleOf(node).display)) ? "div" : "span",
    );
    const className = pick(["", "wrapper", "inner", "css-1q2w3e"]);
    const root = runs.length === 1 ? runs[0][0].parentElement : document.body;
    const wrapAll = (isBoxless, keepsStyles) => {
      const wrappers = [];
      const edit = () => {
        wrappers.push(...runs.map((run, index) => wrap(run, tags[index])));
        if (className) for (const wrapper of wrappers) wrapper.className = className;
        if (isBoxless) for (const wrapper of wrappers) wrapper.style.display = "contents";
      };
      if (keepsStyles) keepingStyles(root, edit);
      else edit();
      // Words that were too pale are now the wrapper's own.
      const formerHolder = (element) => (wrappers.includes(element) ? [element.parentElement] : []);
      const isHarmless = looksTheSame(wrappers) && hasNoNewFault(formerHolder);
      return isHarmless && `${runs.length} ${isBoxless ? "boxless " : ""}${tags[0]} put ${where}`;
    };
    const tries = [
      [false, false],
      [true, false],
      [false, true],
      [true, true],
    ];
    for (const [isBoxless, keepsStyles] of tries) {
      const description = attempt(() => wrapAll(isBoxless, keepsStyles));
      if (description) return description;
    }
    return false;
  }

  /** The element alone, or half of the time all that have its tag and classes, as when a component changes. */
  function aloneOrWithItsLike(element) {
    if (random() < 0.5) return [element];
    const isLike = (other) =>
      other.className === element.className && other.parentElement.localName === element.parentElement.localName;
    return shown(element.localName).filter(isLike);
  }

  function wrapSiblings(parent) {
    const children = [...parent.children].filter(isVisible);
    const first = integer(0, children.length - 2);
    const last = integer(first + 1, children.length - 1);
    const nodes = [...parent.childNodes];
    const run = nodes.slice(nodes.indexOf(children[first]), nodes.indexOf(children[last]) + 1);
    return addWrappers([run], `around its children ${first + 1} to ${last + 1}`);
  }

  function mainCandidates() {
    if (all("main,[role=main]").length > 0) return shown("div[role=main]");
    // A footer or a header would stop being a landmark inside main.
    const fits = (div) => !div.closest("nav,aside,header,footer,form,section") && !div.querySelector("header,footer");
    const holdsContent = (div) =>
      div.querySelector("h1,form") && textsIn(div).length > textsIn(document.body).length / 3;
    return shown("div").filter((div) => fits(div) && holdsContent(div));
  }

  function makeMain(div) {
    before.look();
    keepingStyles(div, () => retag(div, "main", /^(?!role$)/));
    return looksTheSame() && "it became main";
  }

  const newWords = (candidates, textsOf = textsIn) => ({
    candidates: () => candidates().filter((element) => textsOf(element).length > 0),
    change(element) {
      before.faults();
      const [texts, words] = [textsOf(element), wordsOf(element)];
      reword(texts);
      return (
        hasNoNewFault() &&
        wordsOf(element) &&
        wordsOf(element) !== words &&
        `it now reads "${wordsOf(element).slice(0, 30)}"`
      );
    },
  });

  // ---- The kinds of change, each with its ways ----

  const KINDS = {
    "name-lost": { button: nameLost(BUTTONS), link: nameLost(LINKS), image: nameLost("img[alt]:not([alt=''])") },
    "label-lost": { field: labelLost },
    "role-lost": {
      heading: roleLost(HEADINGS),
      link: roleLost(LINKS),
      button: roleLost(BUTTONS),
      list: roleLost(":is(ul,ol):not([role])", ":scope > li"),
      table: roleLost("table:has(th)", "caption,colgroup,col,thead,tbody,tfoot,tr,th,td"),
      expanded: attributeLost("aria-expanded"),
      required: attributeLost("required"),
    },
    "contrast-worse": {
      passing: contrastWorse(
        ({ ratio, needed }) => ratio > needed * 1.02,
        ({ needed }) => (random() < 0.1 ? 1 : between(1.2, needed * 0.92)),
      ),
      failing: contrastWorse(
        ({ ratio, fails }) => fails && ratio > 1.4,
        ({ ratio }) => Math.max(1.1, ratio * between(0.5, 0.8)),
      ),
    },
    "size-worse": { target: sizeWorse },
    "fault-spread": { rows: faultSpread },
    "part-crashed": { throws: partCrashed(vanishAndThrow), notice: partCrashed(showNotice) },
    "rows-added": { rows: rowChange(1, addRows) },
    "rows-removed": { rows: rowChange(2, removeRows) },
    "rows-reordered": { rows: rowChange(2, reorderRows) },
    "rows-restated": { rows: rowChange(2, restateRows) },
    "classes-renamed": {
      element: { candidates: () => shown("[class]"), change: (element) => renameClasses(classesOf([element])) },
      part: { candidates: () => shown(PARTS), change: (part) => renameClasses(classesOf(subtree(part))) },
      page: { candidates: () => [document.body], change: (body) => renameClasses(classesOf(subtree(body))) },
    },
    "wrappers-added": {
      around: {
        candidates: () => shown("*").filter((element) => takesWrappers(element.parentElement)),
        change: (element) =>
          addWrappers(
            aloneOrWithItsLike(element).map((like) => [like]),
            "around it",
          ),
      },
      siblings: {
        candidates: () =>
          shown("*").filter((parent) => takesWrappers(parent) && [...parent.children].filter(isVisible).length > 1),
        change: wrapSiblings,
      },
      inside: {
        candidates: () => shown("a[href],td,th").filter((element) => element.firstChild),
        change: (element) =>
          addWrappers(
            aloneOrWithItsLike(element)
              .map((like) => [...like.childNodes])
              .filter((run) => run.length > 0),
            "inside it",
          ),
      },
      main: { candidates: mainCandidates, change: makeMain },
    },
    "new-words": {
      text: newWords(
        () => shown("*").filter((element) => showsWords(element) && !element.closest(`${CONTROLS},${HEADINGS},label`)),
        ownTexts,
      ),
      heading: newWords(() => shown(HEADINGS)),
      label: newWords(() => shown("label")),
      link: newWords(() => shown(LINKS)),
      button: newWords(() => shown(BUTTONS)),
      part: newWords(() => shown(PARTS)),
    },
  };

  const MOST_ATTEMPTS = 10;

  /** Draws one of a kind's ways, and then its candidates until the change takes. Gives null if it never does. */
  function makeChange(kind) {
    for (const [way, { candidates, change }] of shuffled(Object.entries(KINDS[kind]))) {
      for (const element of shuffled(candidates()).slice(0, MOST_ATTEMPTS)) {
        const [selector, subject] = [selectorOf(element), describe(element)];
        const description = attempt(() => change(element));
        if (description) return { way, selector, description: `${subject}: ${description}` };
      }
    }
    return null;
  }

  const possibleKinds = () =>
    Object.keys(KINDS).filter((kind) => Object.values(KINDS[kind]).some((way) => way.candidates().length > 0));

  function run({ id, variant, kind, seed }) {
    document.adoptedStyleSheets = [sheet];
    settle();
    reseed(`${seed} ${location.pathname} ${variant}`);
    VARIANTS[variant]();
    settle();
    reseed(`${seed} ${id}`);
    return kind ? { made: makeChange(kind) } : { kinds: possibleKinds() };
  }

  addEventListener("load", async () => {
    const order = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    // The page's own scripts build tables and menus once jQuery is ready, which can be after the load event.
    await new Promise((resolve) => (window.jQuery ? window.jQuery(() => resolve()) : resolve()));
    await document.fonts.ready;
    let outcome;
    try {
      outcome = run(order);
    } catch (error) {
      outcome = { error: error.stack };
    }
    fetch(`/gate-changes/${order.id}`, { method: "POST", body: JSON.stringify(outcome), keepalive: true });
  });
})();
