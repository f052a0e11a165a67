import React from "react";
import { createPortal } from "react-dom";
import { useArgs } from "storybook/preview-api";
import { Drawer, Nameless, openDrawer, pause } from "./parts.jsx";

export default { title: "Drawing" };

export const Clean = { render: () => "Nothing but words" };

export const Toast = {
  render: () => (
    <>
      <p>Saved</p>
      {createPortal(<div role="status"><Nameless id="dismiss" /></div>, document.body)}
    </>
  ),
};

// The change of args makes Storybook finish a second render while the first is still playing.
export const SlowPlay = {
  args: { count: 0 },
  render() {
    const [{ count }, updateArgs] = useArgs();
    return <div onClick={() => updateArgs({ count: count + 1 })}><Drawer /></div>;
  },
  async play(context) {
    context.canvasElement.querySelector("div").click();
    await pause(2500);
    openDrawer(context);
  },
};
