// Lists the words of a page, each with the part that it plays: label, field, alert, data. No field's value is read.

const ANSWER_FIELDS =
  "input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image],[type=search])," +
  "select,textarea,[role=textbox],[contenteditable=''],[contenteditable=true]";
// A search box or a newsletter field is on every page, and makes no page a form.
const AROUND_THE_CONTENT = "search,nav,body>header,body>footer,[role=search],[role=banner],[role=contentinfo]";
const MAX_PAGE_TEXTS = 5000;
const UNDRAWN_TEXT = "script,style,noscript,template,svg :is(title,desc,metadata,defs,symbol)";
// Pictures that can carry a page's message. A drawing, a video or a background seldom does.
const PICTURES_OF_CONTENT = "img,input[type=image],canvas,object,embed";
const MAX_ICON_PX = 48;
const ICON_FONT_FIRST = /^[^,]*(\bicons?\b|material symbols)/i;

/** Lists the page's visible texts in reading order, each with its part, as the core's `PageTexts`. */
function readPageTexts(/** @type {Scope} */ scope) {
  const isMasked = maskTest(scope);
  const styleOf = memoize((/** @type {Element} */ element) => getComputedStyle(element));
  /** @type {Array<{part: string, text: string}>} */
  const texts = [];
  /** @type {Map<Element, string>} the labels and messages of fields, with their parts */
  const parts = new Map();
  /** @type {Set<Element>} the labels of invalid choices, whose mark follows them so that it is not the question's before */
  const invalidLabels = new Set();
  let line = "";

  /** @param {Element} element */
  const shows = (element) => styleOf(element).display === "contents" || isRendered(element);
  /** @param {Element} element */
  const isAnswerField = (element) => element.matches(ANSWER_FIELDS) && !drawnWithin(element, AROUND_THE_CONTENT);
  /** @type {(text: Text, parent: Element) => boolean} an icon font draws a name such as `arrow_back` as a picture */
  const isIconName = (text, parent) => /^\s*\w+\s*$/.test(text.data) && ICON_FONT_FIRST.test(styleOf(parent).fontFamily);
  /** @param {Element} field */
  const labelsOf = (field) => allLabels(field).filter(shows);
  /**
   * @param {string} part
   * @param {string | null} text
   */
  function add(part, text) {
    if (text?.trim()) texts.push({ part, text: collapseSpaces(text) });
  }

  /** @param {string} part */
  function endLine(part) {
    add(part, line);
    line = "";
  }

  /** @param {Element} element */
  function addField(element) {
    const field = /** @type {HTMLInputElement} */ (element);
    const isChoice = field.matches(CHOICE_FIELDS);
    const mayQuote = !isMasked(field);
    if (!isChoice && !labelsOf(field).length) {
      add("label", (mayQuote && (field.ariaLabel || field.placeholder || field.title)) || "Unlabelled field");
    }
    const isFilled = isChoice ? field.checked : (field.value ?? field.textContent) !== "";
    if (!isChoice) texts.push({ part: isFilled ? "filled" : "empty", text: "" });
    if (!isFilled && mayQuote) add("choice", field.getAttribute("placeholder"));
    if (isInvalid(field) && !(isChoice && labelsOf(field).length)) texts.push({ part: "invalid", text: "" });
  }

  /**
   * Adds the texts under an element. A text runs on through inline elements, and ends at a block or where its part changes.
   * @param {Element} element
   * @param {string} outer
   */
  function visit(element, outer) {
    if (!shows(element) || element.matches(UNDRAWN_TEXT)) return;
    if (element.matches("input,select,textarea") || isAnswerField(element)) {
      endLine(outer);
      if (isAnswerField(element)) addField(element);
      else if (element.matches("[type=submit],[type=button]") && !isMasked(element)) {
        add("text", element.getAttribute("value"));
      }
      return;
    }
    const part = parts.get(element) ?? partOfElement(element) ?? outer;
    const isOwnLine = part !== outer || !/^(inline|contents)$/.test(styleOf(element).display) || element.matches("br,text");
    if (isOwnLine) endLine(outer);
    for (const child of drawnChildren(element)) {
      if (child instanceof Element) visit(child, part);
      else if (child instanceof Text && !isMasked(element) && !isIconName(child, element)) line += child.data;
    }
    if (isOwnLine) endLine(part);
    if (invalidLabels.has(element)) texts.push({ part: "invalid", text: "" });
  }

  for (const field of allElements().filter(isAnswerField)) {
    const group = field.matches(CHOICE_FIELDS) && field.closest("fieldset")?.querySelector("legend");
    if (group) parts.set(group, "label");
    for (const label of labelsOf(field)) parts.set(label, group ? "choice" : "label");
    if (field.matches(CHOICE_FIELDS) && isInvalid(field)) invalidLabels.add(labelsOf(field)[0]);
    if (field.matches("[aria-invalid=true i]")) {
      for (const message of referencedBy(field, "aria-errormessage")) parts.set(message, "invalid");
    }
  }
  visit(document.documentElement, "text");
  if (texts.length > MAX_PAGE_TEXTS) throw new Error(`the page has over ${MAX_PAGE_TEXTS} pieces of text`);
  return { texts, pictures: listPictures(isMasked) };
}

/** Lists what may show words that are not text, as the core's `PagePicture`. Icons and masked elements are left out. */
function listPictures(/** @type {(element: Element) => boolean} */ isMasked) {
  const elements = allElements();
  const selectorOf = selectorMaker(isMasked);
  const nameOf = accessibleNamer(elements, isMasked);
  const shown = elements.filter((element) => isRendered(element) && !isMasked(element));
  return shown.filter(mayDrawWords).map((element) => {
    const isDecoration = element.matches("[alt=''],[role=presentation],[role=none]") || drawnWithin(element, "[aria-hidden=true i]");
    const isAround = drawnWithin(element, `${AROUND_THE_CONTENT},header,footer,a[href],button`);
    return {
      selector: selectorOf(element),
      width: Math.round(element.getBoundingClientRect().width),
      is_content: element.matches(PICTURES_OF_CONTENT) && !isDecoration && !isAround,
      // The name of any other canvas or object is a title, and does not stand for what it shows.
      description: element.matches("img,input[type=image],[role=img]") ? nameOf(element) : "",
    };
  });
}

/** Whether an element is a picture that is larger than an icon, or has words or a picture that its style sheet adds. */
function mayDrawWords(/** @type {Element} */ element) {
  const isPicture = element.matches(`${PICTURES_OF_CONTENT},svg,video`) || getComputedStyle(element).backgroundImage.includes("url(");
  const { width, height } = element.getBoundingClientRect();
  if (isPicture && width > 1 && height > 1 && Math.max(width, height) > MAX_ICON_PX) return true;
  return ["::before", "::after"].some((pseudo) => /"[^"]*\p{L}{2}[^"]*"/u.test(getComputedStyle(element, pseudo).content));
}

/** Whether a field is marked as invalid, by the page or by the browser. */
function isInvalid(/** @type {any} */ field) {
  return isRefusedByBrowser(field) || field.matches("[aria-invalid]:not([aria-invalid=false i],[aria-invalid=''])");
}

/** The part that an element's tag, role or class gives its text: "alert", "data", or null to inherit it. */
function partOfElement(/** @type {Element} */ element) {
  if (element.matches(`[role=alert],[role=alertdialog],${SELECTORS.error_message}`)) return "alert";
  return element.matches("td,[role=cell],[role=gridcell],code,pre,samp,kbd,output") ? "data" : null;
}

register({ "page-texts": readPageTexts });
