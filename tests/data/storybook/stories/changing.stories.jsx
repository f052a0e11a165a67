// Each of these has a finding at first. In the later release it is out of sight, and mended only in Mended.
import React from "react";
import { Drawer, Nameless, fail, isLater, openDrawer } from "./parts.jsx";

export default { title: "Changing", render: () => <><p>Filter</p><Nameless /></> };

const later = (annotations) => (isLater ? annotations : {});

export const Play = {
  render: () => <Drawer />,
  play: (context) => (isLater ? fail("no such \x1b[31mbutton\x1b[39m\n\n<body>the whole page</body>") : openDrawer(context)),
};

export const Mended = { ...later({ render: () => <><p>Filter</p><button id="nameless">Go</button></> }) };

export const TestOff = { ...later({ parameters: { a11y: { test: "off" } } }) };

export const Disabled = { ...later({ parameters: { a11y: { disable: true } } }) };

export const RuleOff = {
  render: () => <><Nameless /><input id="bare" /></>,
  ...later({ parameters: { a11y: { config: { rules: [{ id: "button-name", enabled: false }] } } } }),
};

export const Excluded = { ...later({ parameters: { a11y: { context: { exclude: ["#nameless"] } } } }) };
