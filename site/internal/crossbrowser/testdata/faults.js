// Tells the test of what would be an error in the console, which WebDriver cannot read.

// Leaving a page ends its downloads, which then count as failed.
let leaving = false;
addEventListener("beforeunload", () => (leaving = true));
addEventListener("pageshow", ({ persisted }) => (leaving &&= !persisted));

function report(fault) {
  if (!leaving) navigator.sendBeacon("/test/fault", `${location.href}: ${fault}`);
}

// A file that fails to load sends its event only to listeners that capture.
addEventListener("error", (event) => report(event.message ?? `cannot load ${event.target.src ?? event.target.href}`), { capture: true });
addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener("securitypolicyviolation", (event) => report(`${event.violatedDirective} blocks ${event.blockedURI}`));
