// Filters, the lists of findings, and copying. The page reads well without it.
// A page's text only ever goes into textContent.
"use strict";

const GROUPS_AT_ONCE = 15;
const ROWS_AT_ONCE = 50;

const table = JSON.parse(document.getElementById("table").textContent);
const filters = document.getElementById("filters");
const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function findingOf(row) {
  const [route, viewport, severity, selector, value] = row.slice(0, 5).map((index) => table.texts[index]);
  return { route, viewport, severity, selector, value, state: row[5] ? "new" : "persisting", fingerprint: row[6] };
}

function rowOf(finding) {
  const place = element("span", {}, `${finding.route} (${finding.viewport}) `);
  if (finding.state === "new") place.append(element("span", { className: "tag fresh" }, "new"));
  const facts = element("div", {}, element("code", {}, finding.selector));
  facts.append(element("p", { className: "soft" }, `${finding.value} · ${finding.fingerprint}`));
  const copy = element("button", { type: "button", className: "copy" }, "Copy");
  return element("li", {}, place, facts, ...(finding.selector ? [copy] : []));
}

class Group {
  constructor(card) {
    this.card = card;
    this.words = card.querySelector(".what").textContent;
    this.size = card.querySelector(".size b");
    this.findings = table.rows[card.id].map(findingOf);
    this.list = element("ul", { className: "rows" });
    this.more = element("button", { type: "button", className: "more", onclick: () => this.extend() });
    card.append(this.list, this.more);
  }

  filter(wanted) {
    const words = wanted.words.trim().toLowerCase();
    const check = this.card.dataset.check;
    const says = (...texts) => texts.some((text) => text.toLowerCase().includes(words));
    const all = says(this.words, check);
    this.matching = this.findings.filter(
      (finding) =>
        (!wanted.check || wanted.check === check) &&
        ["state", "severity", "route", "viewport"].every((key) => !wanted[key] || wanted[key] === finding[key]) &&
        (all || says(finding.selector, finding.value, finding.route, finding.fingerprint)),
    );
    const [count, total] = [this.matching.length, this.findings.length];
    this.size.textContent = count === total ? number(total) : `${number(count)} of ${number(total)}`;
    this.list.replaceChildren();
    this.more.textContent = `List ${counted(count, "finding")}`;
    this.more.hidden = false;
  }

  extend() {
    const shown = this.list.children.length;
    this.list.append(...this.matching.slice(shown, shown + ROWS_AT_ONCE).map(rowOf));
    const left = this.matching.length - this.list.children.length;
    this.more.textContent = `List more (${number(left)} left)`;
    this.more.hidden = !left;
    focusOn(this.list.children[shown]);
  }
}

class Shelf {
  constructor(container) {
    this.groups = [...container.children].map((card) => new Group(card));
    this.more = element("button", { type: "button", className: "more", onclick: () => this.extend() });
    container.append(this.more);
  }

  filter(wanted) {
    for (const group of this.groups) group.filter(wanted);
    this.matching = this.groups.filter((group) => group.matching.length);
    this.show(GROUPS_AT_ONCE);
  }

  show(count) {
    const shown = new Set(this.matching.slice(0, count));
    for (const group of this.groups) group.card.hidden = !shown.has(group);
    this.count = shown.size;
    this.more.textContent = `Show more groups (${number(this.matching.length - shown.size)} left)`;
    this.more.hidden = shown.size === this.matching.length;
  }

  extend() {
    const next = this.matching[this.count];
    this.show(this.count + 2 * GROUPS_AT_ONCE);
    next.card.querySelector("summary").focus();
  }
}

// The button that was pressed may be gone, and the keyboard must not lose its place.
function focusOn(row) {
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
}

function applyFilters() {
  const wanted = Object.fromEntries(new FormData(filters));
  for (const shelf of shelves) shelf.filter(wanted);
  const groups = shelves.flatMap((shelf) => shelf.matching);
  const total = groups.reduce((sum, group) => sum + group.matching.length, 0);
  const status = total ? `${counted(total, "finding")} in ${counted(groups.length, "group")}` : "No finding matches.";
  document.getElementById("status").textContent = status;
}

function reveal(id) {
  const shelf = shelves.find(({ groups }) => groups.some(({ card }) => card.id === id));
  if (!shelf) return;
  filters.reset();
  applyFilters();
  const index = shelf.matching.findIndex(({ card }) => card.id === id);
  shelf.show(Math.max(index + 1, GROUPS_AT_ONCE));
  shelf.matching[index].card.open = true;
  shelf.matching[index].card.scrollIntoView();
}

async function copy(button) {
  const code = button.parentElement.querySelector("code");
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // where there is no clipboard, such as over plain http
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  button.addEventListener("blur", () => (button.textContent = "Copy"), { once: true });
}

const shelves = filters ? [...document.querySelectorAll(".fixes")].map((container) => new Shelf(container)) : [];
if (filters) {
  document.documentElement.classList.add("has-script");
  filters.addEventListener("input", applyFilters);
  filters.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("click", ({ target }) => {
    if (target.matches(".copy")) copy(target);
    reveal(target.closest("a[href^='#']")?.hash.slice(1));
  });
  applyFilters();
  reveal(location.hash.slice(1));
}
