// What Storybook's frame shows of a story.

const DRAWN_OUTSIDE_THE_ROOT = "dialog,[role=dialog],[role=alertdialog],[role=menu],[role=listbox],[role=tooltip]";

function readStory() {
  const root = document.querySelector("#storybook-root,#root");
  /** @param {string} state */
  const shows = (state) => document.body.classList.contains(`sb-show-${state}`);
  const error = shows("errordisplay") ? (document.getElementById("error-message")?.textContent ?? "") : null;
  const drawn = allElements().filter((element) => element !== root && document.body.contains(element) && takesUpRoom(element));
  const outside = drawn.filter((element) => element !== document.body && !(root && drawnContains(root, element)));
  const isEmpty = !root || !(drawn.some((element) => drawnContains(root, element)) || ownTexts(root).length || takesUpRoom(root));
  // A portal puts a dialog or a menu at the end of the body.
  const hasPortal = outside.some((element) => isEmpty || element.matches(DRAWN_OUTSIDE_THE_ROOT));
  return {
    error: shows("nopreview") ? "it has no such story" : error,
    is_shown: shows("main"),
    root: hasPortal ? "body" : isEmpty ? "" : `#${root.id}`,
  };
}

register({ story: readStory });
