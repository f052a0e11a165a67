// What Storybook's frame shows of a story.

/** Whether the frame shows its story, an error or nothing. The scope's `exclude` are Storybook's own parts. */
function readStory(/** @type {Scope} */ scope) {
  /** @param {string} state */
  const shows = (state) => document.body.classList.contains(`sb-show-${state}`);
  const error = shows("errordisplay") ? (document.getElementById("error-message")?.textContent ?? "") : null;
  const isOfStory = scopeTest({ ...scope, include: ["body"] });
  /** @param {Element} element */
  const isDrawn = (element) => takesUpRoom(element) || (element.checkVisibility() && ownTexts(element).length > 0);
  return {
    error: shows("nopreview") ? "it has no such story" : error,
    is_shown: shows("main"),
    is_blank: !allElements().some((element) => element !== document.body && isOfStory(element) && isDrawn(element)),
  };
}

register({ story: readStory });
