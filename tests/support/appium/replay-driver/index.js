// An Appium driver with UiAutomator2's commands and no device. Appium checks each command's name and
// required arguments against the real driver's tables, and the test's own Phone then answers it.
import { BaseDriver, errors } from "appium/driver.js";
import { AndroidUiautomator2Driver } from "appium-uiautomator2-driver";

const STANDARD_COMMANDS = [
  "getPageSource", "getScreenshot", "getWindowRect", "setOrientation",
  "getContexts", "getCurrentContext", "setContext", "executeAsync", "performActions",
  "findElement", "click", "setValue", "getAttribute",
];

export class ReplayDriver extends BaseDriver {
  static executeMethodMap = AndroidUiautomator2Driver.executeMethodMap;
  static newMethodMap = AndroidUiautomator2Driver.newMethodMap;

  constructor(...args) {
    super(...args);
    this.supportedLogTypes = { logcat: { description: "logcat", getter: (self) => self.ask("logcat") } };
  }

  async createSession(...args) {
    const [id, capabilities] = await super.createSession(...args);
    await this.ask("createSession", [capabilities]);
    return [id, capabilities];
  }

  async deleteSession(...args) {
    await this.ask("deleteSession").catch(() => {});
    await super.deleteSession(...args);
  }

  async execute(script, args) {
    return await this.executeMethod(script, args);
  }

  async ask(command, args = []) {
    const body = JSON.stringify({ udid: this.caps?.udid ?? null, command, args });
    const answer = await (await fetch(process.env.PHONES_URL, { method: "POST", body })).json();
    if (answer.lost) throw new errors.NoSuchDriverError();
    if (answer.error) throw new Error(answer.error);
    return answer.value;
  }
}

for (const command of STANDARD_COMMANDS) {
  ReplayDriver.prototype[command] = function (...args) {
    return this.ask(command, args.filter((value) => value !== this.sessionId));
  };
}

// Appium passes a `mobile:` command's arguments by position, and drops those that it does not know.
for (const [script, { command, params }] of Object.entries(ReplayDriver.executeMethodMap)) {
  const names = [...(params?.required ?? []), ...(params?.optional ?? [])];
  if (command in ReplayDriver.prototype) continue;
  ReplayDriver.prototype[command] = function (...values) {
    return this.ask(script.replace("mobile: ", ""), Object.fromEntries(names.map((name, at) => [name, values[at]])));
  };
}
