// Follows a story on Storybook's channel, and gives a `StoryReport` as JSON when asked. It must run before the
// page's scripts, in their own world: a `play` function that throws leaves no mark on the page.
() => {
  const key = Symbol.for("uxgrill.story");
  if (window !== top || window[key]) return;
  const FAILURES = {
    playFunctionThrewException: "its play function threw",
    unhandledErrorsWhilePlaying: "an error went unhandled while it played",
    storyThrewException: "its render, a loader or a hook threw",
    storyErrored: "it could not be rendered",
  };
  const TERMINAL_COLOURS = /\x1b\[[\d;]*m/g;
  let channel, failure = null, isPlaying = false;

  // Storybook may put a stand-in here first, and the real channel later.
  Object.defineProperty(window, "__STORYBOOK_ADDONS_CHANNEL__", {
    configurable: true,
    get: () => channel,
    set(next) {
      if (next === channel || !(channel = next)) return;
      for (const [event, cause] of Object.entries(FAILURES)) {
        channel.on(event, (errors) => {
          const [error] = [errors].flat();
          failure ??= `${cause}: ${error?.message ?? error?.title}`.replace(TERMINAL_COLOURS, "");
        });
      }
      // A change of args renders the story again, and that render is "finished" while the first still plays.
      channel.on("storyRenderPhaseChanged", ({ newPhase }) => {
        isPlaying = newPhase === "playing" || (isPlaying && !["played", "errored", "aborted"].includes(newPhase));
      });
    },
  });

  window[key] = () => {
    const render = window.__STORYBOOK_PREVIEW__?.currentRender;
    const report = {
      phase: isPlaying ? "playing" : (render?.phase ?? ""),
      failure,
      parameters: render?.story?.parameters?.a11y,
    };
    return JSON.stringify(report, (_, value) => (value instanceof Node ? null : value));
  };
}
