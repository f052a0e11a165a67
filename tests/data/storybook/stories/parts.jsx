import React from "react";

// A test sets this in the built frame, so that one build stands for two releases of the stories.
export const isLater = window.IS_LATER_RELEASE === true;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function fail(message) {
  throw new Error(message);
}

export const Nameless = ({ id = "nameless" }) => <button id={id} />;

export function Drawer() {
  const [isOpen, setOpen] = React.useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Open</button>
      {isOpen && <Nameless />}
    </>
  );
}

export const openDrawer = ({ canvasElement }) => canvasElement.querySelector("button").click();
