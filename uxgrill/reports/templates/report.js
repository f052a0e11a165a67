// The report's filters, which are kept in the URL, and printing. The page is readable without this script.

const CARDS_PER_PAGE = 15;
const FILTER_HASH = "#findings?";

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
let applied = null;
let isTyping = false;

const chosenFilters = () => new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));

function applyFilters() {
  if (applied === (applied = `${chosenFilters()}`)) return;
  for (const list of filtered) list.filter(Object.fromEntries(chosenFilters()));
  const groups = filtered.flatMap((list) => list.matching);
  const total = groups.reduce((sum, group) => sum + group.matching.length, 0);
  const status = total ? `${counted(total, "finding")} in ${counted(groups.length, "group")}` : "No finding matches.";
  document.getElementById("status").textContent = status;
}

// Applies the filters and stores them in the URL. Typing makes one history entry, so Back undoes a whole search.
function saveFiltersToUrl({ target }) {
  applyFilters();
  const isSearch = target.name === "words";
  history[isSearch && isTyping ? "replaceState" : "pushState"](null, "", FILTER_HASH + chosenFilters());
  isTyping = isSearch;
}

// Sets the filters from the URL, and opens the card that it names.
function applyUrl() {
  isTyping = false;
  if (filters) {
    const wanted = new URLSearchParams(location.hash.startsWith(FILTER_HASH) ? location.hash.slice(FILTER_HASH.length) : "");
    for (const field of filters.elements) {
      field.value = wanted.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.selectedIndex = 0;
    }
    applyFilters();
  }
  for (const list of cardLists) list.reveal(location.hash.slice(1));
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
if (location.hash.startsWith(FILTER_HASH)) document.getElementById("findings").scrollIntoView();
warnOfMissingPictures();
