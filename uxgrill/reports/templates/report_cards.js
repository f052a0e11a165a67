// The report's cards, each for one group of findings. Their data comes from fix_cards.py.
// A page's text only ever goes into textContent.
"use strict";

const ROWS_PER_PAGE = 50;
const BOUNDARY = " >>> ";
const TEXT_COLUMNS = ["route", "viewport", "severity", "selector", "value", "html", "place", "test", "locator", "criteria", "whyNotShown"];
const SEARCHED = ["selector", "value", "html", "place", "test", "locator", "criteria", "fingerprint"];
const SEVERITIES = ["high", "medium", "low", "advice"];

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
  const texts = Object.fromEntries(TEXT_COLUMNS.map((name, column) => [name, table.texts[row[column]]]));
  const [isNew, fingerprint, crop] = row.slice(TEXT_COLUMNS.length);
  return { ...texts, state: isNew ? "new" : "persisting", fingerprint, crop };
}

function pictureOf({ crop, ownPicture, whyNotShown }) {
  if (ownPicture) return ownPicture.cloneNode(true);
  if (!crop) return element("p", { className: "crop soft" }, whyNotShown || "This report has no picture of it");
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

function rowOf(finding, canBeDecided) {
  const place = element("p", {}, `${finding.place} `);
  if (finding.state === "new") place.append(element("span", { className: "tag fresh" }, "new"));
  const facts = element("div", {}, place, element("code", {}, finding.html));
  if (finding.selector) facts.append(copyable(finding.selector));
  facts.append(element("p", { className: "soft" }, `${finding.value} · ${finding.fingerprint}`));
  if (canBeDecided) facts.append(...["pass", "fail"].map((word) => copyable(`uxgrill decide ${word} ${finding.fingerprint}`)));
  return element("li", { className: "pictured" }, pictureOf(finding), facts);
}

// Moves the focus to a row or a section, since the button that was pressed may be gone.
function focusOn(part) {
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
}

/** The card of one group: filters its findings, shows one as the example, and lists them on request. */
class GroupCard {
  constructor(card) {
    this.card = card;
    this.noun = card.matches(".case") ? "case" : "finding";
    this.findings = table.rows[card.id].map(findingOf);
    // The search leaves out the card's labels and advice, whose words say nothing about a finding.
    const titles = [...card.querySelectorAll(".what strong, .what code")].map((title) => title.textContent);
    this.words = [...titles, card.dataset.check].join(" ").toLowerCase();
    this.fields = [...card.querySelectorAll("[data-shows]")];
    const example = (this.shown = this.findings[0]);
    example.ownPicture = card.querySelector("figure").querySelector("svg.crop");
    example.ownTexts = Object.fromEntries(this.fields.map((field) => [field.dataset.shows, field.textContent]));
    this.list = element("ul", { className: "rows" });
    this.more = element("button", { type: "button", className: "more", onclick: () => this.showMore() });
    this.unlisted = element("p", { className: "printed soft" });
    card.append(this.list, this.more, this.unlisted);
  }

  filter({ words = "", check, criterion, ...choices }) {
    const terms = words.toLowerCase().split(/\s+/).filter((word) => !this.words.includes(word));
    const hasTerms = (finding) => {
      const all = SEARCHED.map((name) => finding[name]).join(" ").toLowerCase();
      return terms.every((word) => all.includes(word));
    };
    const isChosen = (finding) =>
      Object.entries(choices).every(([key, value]) => value === finding[key]) &&
      (!criterion || finding.criteria.split(" ").includes(criterion));
    const findings = !check || check === this.card.dataset.check ? this.findings : [];
    this.matching = findings.filter((finding) => isChosen(finding) && (!terms.length || hasTerms(finding)));
    if (!this.matching.length) return;
    const fresh = this.matching.filter(({ state }) => state === "new");
    const candidates = fresh.length ? fresh : this.matching;
    this.show(candidates.find(({ ownPicture, crop }) => ownPicture || crop?.[3]) ?? candidates[0]);
    this.showCounts(fresh.length);
    this.list.replaceChildren();
    // New findings come first. They are listed at once, so that their pictures have loaded before printing.
    this.listRows(fresh.length > 1 ? Math.min(fresh.length, ROWS_PER_PAGE) : 0);
  }

  showCounts(newCount) {
    const [count, total] = [this.matching.length, this.findings.length];
    const [level, fresh, routes, size] = [".tag", ".fresh", "[data-noun]", ".size b"].map((css) => this.card.querySelector(`summary ${css}`));
    size.textContent = count === total ? number(total) : `${number(count)} of ${number(total)}`;
    routes.textContent = counted(new Set(this.matching.map(({ route }) => route)).size, routes.dataset.noun);
    if (fresh) Object.assign(fresh, { textContent: `${number(newCount)} new`, hidden: !newCount });
    const worst = SEVERITIES.find((severity) => this.matching.some((finding) => finding.severity === severity));
    if (this.noun === "finding") Object.assign(level, { textContent: worst, className: `tag ${worst}` });
  }

  show(finding) {
    if (finding === this.shown) return;
    this.shown = finding;
    this.card.querySelector("figure > .crop").replaceWith(pictureOf(finding));
    for (const field of this.fields) field.textContent = (finding.ownTexts ?? finding)[field.dataset.shows];
    for (const part of this.card.querySelectorAll("[data-example]")) part.hidden = !finding.ownTexts;
  }

  listRows(count) {
    const start = this.list.children.length;
    const canBeDecided = this.card.matches(".case:not([data-unreached])");
    this.list.append(...this.matching.slice(start, start + count).map((finding) => rowOf(finding, canBeDecided)));
    const listed = this.list.children.length;
    const left = this.matching.length - listed;
    this.more.textContent = listed ? `List more (${number(left)} left)` : `List ${counted(left, this.noun)}`;
    this.more.hidden = !left;
    const unprinted = listed ? left : left - 1;
    this.unlisted.textContent = unprinted ? `And ${number(unprinted)} more, which the CSV report lists.` : "";
  }

  showMore() {
    const start = this.list.children.length;
    this.listRows(ROWS_PER_PAGE);
    focusOn(this.list.children[start]);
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
