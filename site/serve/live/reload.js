// Reloads the page after a save, and lays the project's mistakes over it.

/**
 * @typedef {object} Problem
 * @property {string} file
 * @property {number} line
 * @property {number} column counted in characters, from 1
 * @property {number} length
 * @property {string} message
 * @property {string} source
 * @property {string} [suggestion]
 */

const RETRY_MS = 500;
const MOST_PROBLEMS = 100;

const edition = new URL(import.meta.url).searchParams.get("edition");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Problem} problem */
function drawProblem({ file, line, column, length, message, source, suggestion }) {
  const item = element("li", element("code", `${file}:${line}:${column}`), element("strong", message));
  if (source) {
    const after = [...source];
    const before = after.splice(0, column - 1).join("");
    const marked = after.splice(0, length).join("") || " ";
    item.append(element("pre", before, element("mark", marked), after.join("")));
  }
  if (suggestion) item.append(element("p", suggestion));
  return item;
}

/** @param {Problem[]} problems */
function showProblems(problems) {
  document.getElementById("live-overlay")?.remove();
  if (problems.length === 0) return;

  const hide = element("button", "Hide");
  const overlay = element(
    "dialog",
    element("header", element("h2", problems.length === 1 ? "1 error" : `${problems.length} errors`), hide),
    element("ol", ...problems.slice(0, MOST_PROBLEMS).map(drawProblem)),
  );
  if (problems.length > MOST_PROBLEMS) overlay.append(element("p", "The terminal lists the rest."));
  overlay.id = "live-overlay";
  overlay.ariaLabel = "Errors in the project";
  hide.addEventListener("click", () => overlay.close());
  document.body.append(overlay);
  overlay.showModal();
}

function connect() {
  const socket = new WebSocket(new URL("socket", import.meta.url.replace(/^http/, "ws")));
  socket.addEventListener("message", (event) => {
    /** @type {{edition: string, problems: Problem[]}} */
    const news = JSON.parse(event.data);
    // On a reload, unlike a new visit, the browser keeps the scroll position.
    if (news.edition !== edition) location.reload();
    else showProblems(news.problems);
  });
  socket.addEventListener("close", () => setTimeout(connect, RETRY_MS));
}

const style = element("link");
style.rel = "stylesheet";
style.href = new URL("overlay.css", import.meta.url).href;
document.head.append(style);
connect();
