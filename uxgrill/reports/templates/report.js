// The report's filters, which are kept in the URL, and printing. The page is readable without this script.

const CARDS_PER_PAGE = 15;

const filters = document.getElementById("filters");

/** A list of cards, which shows the first of those that match the filters and a button for more. */
class CardList {
  constructor(container) {
    this.groups = [...container.children].map((card) => new GroupCard(card));
    this.more = element("button", { type: "button", className: "more", onclick: () => this.showMore() });
    container.append(this.more);
    this.filter({});
  }

  filter(wanted) {
    for (const group of this.groups) group.filter(wanted);
    this.matching = this.groups.filter((group) => group.matching.length);
    this.show(CARDS_PER_PAGE);
  }

  show(count) {
    const shown = new Set(this.matching.slice(0, count));
    for (const group of this.groups) group.card.hidden = !shown.has(group);
    this.count = shown.size;
    this.more.textContent = `Show more groups (${number(this.matching.length - shown.size)} left)`;
    this.more.hidden = shown.size === this.matching.length;
  }

  showMore() {
    const next = this.matching[this.count];
    this.show(this.count + 2 * CARDS_PER_PAGE);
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

const cardListsOf = (selector) => [...document.querySelectorAll(selector)].map((container) => new CardList(container));
const filtered = filters ? cardListsOf(".fixes") : [];
const cardLists = [...filtered, ...cardListsOf(".cases")];
const locators = new Set(filtered.flatMap((list) => list.groups).flatMap((group) => group.findings.map(({ locator }) => locator)));
// These keep the filters. A link to a card or to a criterion's findings replaces them.
const sectionLinks = document.querySelectorAll("a[href^='#']:not(.card, [href*='?'])");
let applied = null;
let isTyping = false;

const chosenFilters = () => new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));

// Adds a link's value that no option has, so that it matches nothing. Dropping it would show everything.
function setField(field, value) {
  field.querySelector(".unknown")?.remove();
  field.value = value;
  if (field.selectedIndex !== -1) return;
  field.append(element("option", { value, selected: true, className: "unknown" }, value));
  field.parentElement.hidden = false;
}

function describeFilters() {
  const groups = filtered.flatMap((list) => list.matching);
  const total = groups.reduce((sum, group) => sum + group.matching.length, 0);
  const fields = [...filters.elements].filter((field) => field.value);
  const named = (field) => `${field.labels[0].firstChild.data.trim().toLowerCase()} “${field.value}”`;
  const unknown = fields.filter((field) => field.querySelector(".unknown:checked")).map(named);
  const nothing = unknown.length ? `This report has no results for ${unknown.join(" or ")}.` : "No finding matches.";
  const status = total ? `${counted(total, "finding")} in ${counted(groups.length, "group")}` : nothing;
  document.getElementById("status").textContent = status;
  const note = fields.length ? `Findings are filtered by ${fields.map(named).join(", ")}` : "";
  document.getElementById("printed-filters").textContent = note && `${note}. The overview and the other sections are not.`;
  document.documentElement.style.setProperty("--filters", `"${CSS.escape(note)}"`);
}

function applyFilters() {
  const query = `${chosenFilters()}`;
  if (query === applied) return;
  applied = query;
  const wanted = Object.fromEntries(chosenFilters());
  // A locator is matched whole, since it is also the start of its neighbours' locators.
  if (locators.has(wanted.words?.trim())) wanted.locator = wanted.words.trim();
  for (const list of filtered) list.filter(wanted);
  for (const link of sectionLinks) link.hash = link.hash.split("?")[0] + (applied && `?${applied}`);
  describeFilters();
}

// Applies the filters and stores them in the URL. Typing makes one history entry, so Back undoes a whole search.
function saveFiltersToUrl({ target }) {
  applyFilters();
  const isSearch = target.name === "words";
  history[isSearch && isTyping ? "replaceState" : "pushState"](null, "", `#findings?${chosenFilters()}`);
  isTyping = isSearch;
}

// Sets the filters from a URL of the form #ID?FILTERS, and goes to the card or section that it names.
function applyUrl() {
  isTyping = false;
  const [, id, query] = location.hash.match(/^#?([^?]*)(\?.*)?/);
  if (filters) {
    const wanted = new URLSearchParams(query);
    for (const field of filters.elements) setField(field, wanted.get(field.name) ?? "");
    applyFilters();
  }
  for (const list of cardLists) list.reveal(id);
  const section = query && document.getElementById(id); // the browser finds only an id without filters
  if (!section) return;
  section.scrollIntoView();
  focusOn(section);
}

function prepareToPrint() {
  const counts = cardLists.map((list) => list.count);
  const closed = [...document.querySelectorAll("details:not([open])")];
  cardLists.forEach((list) => list.show(Infinity));
  closed.forEach((part) => (part.open = true));
  const restore = () => {
    cardLists.forEach((list, index) => list.show(counts[index]));
    closed.forEach((part) => (part.open = false));
  };
  addEventListener("afterprint", restore, { once: true });
}

function warnOfMissingPictures() {
  const linked = document.querySelector("image[href^='screenshots/'], img[src^='screenshots/']");
  const onerror = () => {
    document.getElementById("no-pictures").hidden = false;
    document.documentElement.classList.add("no-pictures");
  };
  if (linked) element("img", { onerror, src: linked.getAttribute("href") ?? linked.getAttribute("src") });
}

document.documentElement.classList.add("has-script");
filters?.addEventListener("input", saveFiltersToUrl);
filters?.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (target.matches(".copy")) copy(target);
  if (target.closest("a[href^='#']")?.hash === location.hash) applyUrl();
});
addEventListener("hashchange", applyUrl);
addEventListener("beforeprint", prepareToPrint);
applyUrl();
warnOfMissingPictures();
