// The report's cards, each for one group of findings. Their data comes from fix_cards.py.
// A page's text only ever goes into textContent.
"use strict";

const ROWS_PER_PAGE = 50;
const BOUNDARY = " >>> ";

const table = JSON.parse(document.getElementById("table").textContent);
const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function svgElement(tag, attributes, [x, y, width, height] = []) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ ...attributes, x, y, width, height })) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  return node;
}

function findingOf(row) {
  const [route, viewport, severity, selector, value, html, place, test] = row.slice(0, 8).map((index) => table.texts[index]);
  const [isNew, fingerprint, crop] = row.slice(8);
  return { route, viewport, severity, selector, value, html, place, test, state: isNew ? "new" : "persisting", fingerprint, crop };
}

function pictureOf({ crop, ownPicture }) {
  if (ownPicture) return ownPicture.cloneNode(true);
  if (!crop) return element("p", { className: "crop soft" }, "This report has no picture of it");
  const [source, view, place, ...outlines] = crop;
  const href = table.texts[source];
  const label = outlines.length ? "The element, outlined" : "The page";
  const picture = svgElement("svg", { class: "crop", viewBox: view.join(" "), role: "img", "aria-label": label });
  picture.append(svgElement(href.startsWith("#") ? "use" : "image", { href }, place ?? []));
  for (const box of outlines) picture.append(svgElement("rect", { class: "halo" }, box), svgElement("rect", { class: "outline" }, box));
  return picture;
}

function copyable(text) {
  const copy = element("button", { type: "button", className: "copy" }, "Copy");
  return element("div", { className: "selector" }, element("code", {}, text), copy);
}

function rowOf(finding, isCase) {
  const place = element("p", {}, `${finding.place} `);
  if (finding.state === "new") place.append(element("span", { className: "tag fresh" }, "new"));
  const facts = element("div", {}, place, element("code", {}, finding.html));
  if (finding.selector) facts.append(copyable(finding.selector));
  if (isCase) facts.append(copyable(`uxgrill decide pass ${finding.fingerprint}`));
  else facts.append(element("p", { className: "soft" }, `${finding.value} · ${finding.fingerprint}`));
  return element("li", { className: "pictured" }, pictureOf(finding), facts);
}

// Moves the focus to a row, since the button that was pressed may be gone.
function focusOn(row) {
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
}

// Returns a node's text with spaces between its elements, which textContent would run together.
function textOf(node, leftOut) {
  if (node instanceof Text) return node.data;
  return node.matches?.(leftOut) ? "" : [...node.childNodes].map((child) => textOf(child, leftOut)).join(" ");
}

/** The card of one group: filters its findings, shows one as the example, and lists them on request. */
class GroupCard {
  constructor(card) {
    this.card = card;
    this.isCase = card.matches(".case");
    this.size = card.querySelector(".size b");
    this.findings = table.rows[card.id].map(findingOf);
    this.words = textOf(card, "[data-shows], button").toLowerCase();
    this.fields = [...card.querySelectorAll("[data-shows]")];
    const example = (this.shown = this.findings[0]);
    example.ownPicture = card.querySelector("figure").querySelector("svg.crop");
    example.ownTexts = Object.fromEntries(this.fields.map((field) => [field.dataset.shows, field.textContent]));
    this.list = element("ul", { className: "rows" });
    this.more = element("button", { type: "button", className: "more", onclick: () => this.showMore() });
    card.append(this.list, this.more);
  }

  filter({ words = "", check, ...choices }) {
    const terms = words.toLowerCase().split(/\s+/).filter((word) => !this.words.includes(word));
    const hasTerms = ({ crop, ownPicture, ownTexts, ...texts }) => {
      const all = [...Object.values(texts), ...Object.values(ownTexts ?? {})].join(" ").toLowerCase();
      return terms.every((word) => all.includes(word));
    };
    const isChosen = (finding) => Object.entries(choices).every(([key, value]) => !value || value === finding[key]);
    const findings = !check || check === this.card.dataset.check ? this.findings : [];
    this.matching = findings.filter((finding) => isChosen(finding) && (!terms.length || hasTerms(finding)));
    const [count, total] = [this.matching.length, this.findings.length];
    this.size.textContent = count === total ? number(total) : `${number(count)} of ${number(total)}`;
    this.list.replaceChildren();
    this.more.textContent = `List ${counted(count, this.isCase ? "case" : "finding")}`;
    this.more.hidden = false;
    if (count) this.show(this.matching.find(({ ownPicture, crop }) => ownPicture || crop?.[3]) ?? this.matching[0]);
  }

  show(finding) {
    if (finding === this.shown) return;
    this.shown = finding;
    this.card.querySelector("figure > .crop").replaceWith(pictureOf(finding));
    for (const field of this.fields) field.textContent = (finding.ownTexts ?? finding)[field.dataset.shows];
  }

  showMore() {
    const shown = this.list.children.length;
    this.list.append(...this.matching.slice(shown, shown + ROWS_PER_PAGE).map((one) => rowOf(one, this.isCase)));
    const left = this.matching.length - this.list.children.length;
    this.more.textContent = `List more (${number(left)} left)`;
    this.more.hidden = !left;
    focusOn(this.list.children[shown]);
  }
}

/** Returns a selector as it is, or as a line for the console if it enters a shadow root or a frame. */
function pasteable(text) {
  if (!text.includes(BOUNDARY)) return text;
  const query = "(outer, step) => (outer.shadowRoot ?? outer.contentDocument ?? outer).querySelector(step)";
  return `${JSON.stringify(text.split(BOUNDARY))}.reduce(${query}, document)`;
}

async function copy(button) {
  const code = button.parentElement.querySelector("code");
  code.textContent = pasteable(code.textContent);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // where there is no clipboard, such as over plain http
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  button.addEventListener("blur", () => (button.textContent = "Copy"), { once: true });
}
