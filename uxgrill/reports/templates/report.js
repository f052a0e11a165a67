// The filters, which live in the address, and printing. The page reads well without them.

const GROUPS_AT_ONCE = 15;
const FILTERED = "#findings?";

const filters = document.getElementById("filters");

class Shelf {
  constructor(container) {
    this.groups = [...container.children].map((card) => new Group(card));
    this.more = element("button", { type: "button", className: "more", onclick: () => this.extend() });
    container.append(this.more);
    this.filter({});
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

  reveal(id) {
    const index = this.matching.findIndex(({ card }) => card.id === id);
    if (index < 0) return;
    this.show(Math.max(index + 1, this.count));
    this.matching[index].card.open = true;
    this.matching[index].card.scrollIntoView();
  }
}

const shelvesOf = (selector) => [...document.querySelectorAll(selector)].map((container) => new Shelf(container));
const filtered = filters ? shelvesOf(".fixes") : [];
const shelves = [...filtered, ...shelvesOf(".cases")];
let applied = null;
let isTyping = false;

const chosen = () => new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));

function applyFilters() {
  if (applied === (applied = `${chosen()}`)) return;
  for (const shelf of filtered) shelf.filter(Object.fromEntries(chosen()));
  const groups = filtered.flatMap((shelf) => shelf.matching);
  const total = groups.reduce((sum, group) => sum + group.matching.length, 0);
  const status = total ? `${counted(total, "finding")} in ${counted(groups.length, "group")}` : "No finding matches.";
  document.getElementById("status").textContent = status;
}

// Back undoes a whole search, and not each of its letters.
function writeAddress({ target }) {
  applyFilters();
  const isSearch = target.name === "words";
  history[isSearch && isTyping ? "replaceState" : "pushState"](null, "", FILTERED + chosen());
  isTyping = isSearch;
}

function readAddress() {
  isTyping = false;
  if (filters) {
    const wanted = new URLSearchParams(location.hash.startsWith(FILTERED) ? location.hash.slice(FILTERED.length) : "");
    for (const field of filters.elements) {
      field.value = wanted.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.selectedIndex = 0;
    }
    applyFilters();
  }
  for (const shelf of shelves) shelf.reveal(location.hash.slice(1));
}

function prepareToPrint() {
  const counts = shelves.map((shelf) => shelf.count);
  const closed = [...document.querySelectorAll("details:not([open])")];
  shelves.forEach((shelf) => shelf.show(Infinity));
  closed.forEach((part) => (part.open = true));
  const restore = () => {
    shelves.forEach((shelf, index) => shelf.show(counts[index]));
    closed.forEach((part) => (part.open = false));
  };
  addEventListener("afterprint", restore, { once: true });
}

function noticeMissingPictures() {
  const linked = document.querySelector("image[href^='screenshots/'], img[src^='screenshots/']");
  const onerror = () => {
    document.getElementById("no-pictures").hidden = false;
    document.documentElement.classList.add("no-pictures");
  };
  if (linked) element("img", { onerror, src: linked.getAttribute("href") ?? linked.getAttribute("src") });
}

document.documentElement.classList.add("has-script");
filters?.addEventListener("input", writeAddress);
filters?.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (target.matches(".copy")) copy(target);
  if (target.closest("a[href^='#']")?.hash === location.hash) readAddress();
});
addEventListener("hashchange", readAddress);
addEventListener("beforeprint", prepareToPrint);
readAddress();
if (location.hash.startsWith(FILTERED)) document.getElementById("findings").scrollIntoView();
noticeMissingPictures();
