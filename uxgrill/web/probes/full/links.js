// Where a page's links lead, and how those in its prose look.

/**
 * Lists the links that open a window, lead to a file or nowhere, or have a name of at most `max_words` words.
 * @param {Scope & {max_words: number}} request
 */
function readLinks({ max_words, ...scope }) {
  const page = pageReader(scope);
  const frames = new Set(page.all.filter((one) => one.matches("iframe,frame")).map((frame) => frame.getAttribute("name")));
  // A table of contents leads to the top of the page under the page's own heading.
  const heading = collapseSpaces(document.querySelector("h1")?.textContent);
  const usualTarget = document.querySelector("base[target]")?.getAttribute("target") ?? "";
  return page.shown("a[href]").flatMap((link) => {
    if (!(link instanceof HTMLAnchorElement) || page.isMasked(link)) return [];
    const [href, target, name] = [collapseSpaces(link.getAttribute("href")), link.target || usualTarget, page.nameOf(link)];
    const facts = {
      opens_window: /^https?:/.test(link.protocol) && !/^(_self|_top|_parent|)$/i.test(target) && !frames.has(target),
      stub: /^javascript:/i.test(href) ? "javascript:" : /^#!?$/.test(href) && !(name && heading.startsWith(name)) ? "#" : "",
      extension: (/^https?:/.test(link.protocol) && /\.(?!html?$)([a-z]\w{1,3})$/i.exec(link.pathname)?.[1].toLowerCase()) || "",
    };
    if (!Object.values(facts).some(Boolean) && (name.split(" ").length > max_words || link.querySelector(SELECTORS.code))) return [];
    const added = ["::before", "::after"].map((pseudo) => /"(.*)"/.exec(getComputedStyle(link, pseudo).content)?.[1] ?? "");
    const beside = link.nextSibling && !(link.nextSibling instanceof Element && page.isMasked(link.nextSibling)) ? link.nextSibling.textContent : "";
    return [{
      element: page.describe(link),
      ...facts,
      name,
      description: collapseSpaces([page.descriptionOf(link), ...added].join(" ")),
      followed_by: shortened(collapseSpaces(beside), TEXT_LENGTH),
      role: link.getAttribute("role") ?? "",
      language: declaredLanguage(link),
      has_icon: hasIcon(link),
      downloads: link.hasAttribute("download"),
    }];
  });
}

/**
 * The links that have the colour of the words beside them. axe judges those of another colour.
 * @param {Scope} scope
 */
function readProseLinks(scope) {
  const page = pageReader(scope);
  /** @param {Element} element */
  const colourOf = (element) => page.styleOf(element).webkitTextFillColor;
  return [...textBlocks(page)].flatMap(([block, pieces]) => {
    const withWords = pieces.filter((piece) => piece.node && /[\p{L}\p{N}]/u.test(piece.text));
    const plainText = withWords.filter((piece) => !drawnWithin(piece.holder, CONTROLS));
    if (!plainText.length || plainText.length === withWords.length) return [];
    const { holder: prose } = plainText.reduce((longest, piece) => (piece.text.length > longest.text.length ? piece : longest));
    return [...groupBy(withWords, (piece) => drawnWithin(piece.holder, "a[href]:not([role]),[role=link]"))].flatMap(([link, part]) => {
      const holders = part.map((piece) => piece.holder);
      if (!link || link.querySelector(SELECTORS.code) || holders.some((holder) => colourOf(holder) !== colourOf(prose))) return [];
      const lines = lineBoxes(plainText.map((piece) => /** @type {Text} */ (piece.node)));
      const { top, bottom } = link.getBoundingClientRect();
      return [{
        element: page.describe(link),
        marks: [...new Set(holders.flatMap((holder) => marksOfLink(holder, prose))), ...(hasIcon(link) ? ["icon"] : [])],
        words_around: [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(plainText.map((piece) => piece.text).join(" "))].filter((word) => word.isWordLike).length,
        shares_line: lines.some((line) => line.top < (top + bottom) / 2 && line.bottom > top + 1),
        in_paragraph: block.matches("p,blockquote,dd,figcaption"),
        in_navigation: drawnWithin(block, `nav,[role=navigation],[role=menu],${HEADINGS}`) !== null,
      }];
    });
  });
}

register({ links: readLinks, "prose-links": readProseLinks });
