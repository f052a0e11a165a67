import React from "react";
import { Drawer, fail, openDrawer, pause } from "./parts.jsx";

export default { title: "Failing", render: () => <Drawer /> };

export const Render = { render: () => fail("no price") };

export const Loader = { loaders: [async () => fail("no basket")] };

export const AfterEach = { afterEach: async () => (await pause(1200), fail("left a mess")) };

export const Unhandled = {
  async play(context) {
    Promise.reject(new Error("no stock"));
    await pause(100);
    openDrawer(context);
  },
};

export const Blank = { render: () => <div /> };
