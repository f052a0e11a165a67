// The least that an audit can do: load each page and run axe, in one tab for each worker.
// Usage: node floor.cjs JOB.json
const { readFileSync } = require("node:fs");
const { chromium } = require("playwright-core");

const { urls: visits, defaults } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const axeSource = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");
const RUN = `axe.run({ runOnly: ["wcag2a", "wcag2aa"], resultTypes: ["violations"] }).then((r) => r.violations.length)`;

async function work(browser) {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  while (visits.length) {
    const { url, viewport } = visits.shift();
    await page.setViewportSize(viewport);
    await page.goto(url);
    for (const expression of [axeSource, RUN]) {
      const { exceptionDetails } = await devtools.send("Runtime.evaluate", { expression, awaitPromise: true });
      if (exceptionDetails) throw new Error(`axe failed on ${url}`);
    }
  }
}

chromium.launch({ executablePath: defaults.chromeLaunchConfig.executablePath }).then(async (browser) => {
  await Promise.all(Array.from({ length: defaults.concurrency }, () => work(browser)));
  await browser.close();
});
