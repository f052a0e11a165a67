// What Storybook's frame shows of a story.

/** @param {Scope} scope `exclude` are the frame's own parts */
function readStory(scope) {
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
