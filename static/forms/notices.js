// What the page has to say about sending. It stays in view: at the top of the window, or of the open dialog.

const notices = document.getElementById("notices");
const CHANGING = "form[method=post] button:not([type=button]), button[form], [data-opens]:not([data-reads])";
export const OUT_OF_TOUCH = "The server does not answer, so this page may be out of date.";
let stale = false;

// Each topic has one notice at most.
export function say(topic, text, { tone = "error", offer, more } = {}) {
  const shown = notices.querySelector(`[data-topic="${topic}"]`);
  if (shown?.dataset.text !== text) {
    shown?.remove();
    const notice = element("div", { className: `notice ${tone} heading`, role: tone === "error" ? "alert" : "status" });
    Object.assign(notice.dataset, { topic, text });
    const close = element("button", { type: "button", className: "quiet", ariaLabel: "Dismiss" }, "✕");
    close.onclick = () => notice.remove();
    notice.append(element("p", {}, text), ...[offer, close, more].filter(Boolean));
    notices.append(notice);
  }
  place();
}

export function hush(...topics) {
  for (const topic of topics) notices.querySelector(`[data-topic="${topic}"]`)?.remove();
}

export function sayWhy(topic, answer, outcome = "") {
  if (answer.outOfDate) return outOfDate(answer.message);
  const signIn = `${document.body.dataset.signIn}?next=${encodeURIComponent(location.pathname + location.search)}`;
  const offer = answer.signedOut && element("a", { className: "button", href: signIn }, "Sign in again");
  say(topic, `${answer.message} ${outcome}`.trim(), { offer });
}

export const isOutOfDate = () => stale;

function outOfDate(why) {
  stale = true;
  const offer = element("a", { className: "button", href: location.pathname + location.search }, "Reload");
  say("stale", `${why.replace(/[^.?]$/, "$&.")} This page is out of date, so its buttons are off.`, { offer });
  switchOff();
}

function switchOff() {
  for (const button of document.querySelector("main").querySelectorAll(CHANGING)) button.disabled = true;
}

function place() {
  const home = document.querySelector("dialog[open]:not(#asking)") ?? document.body;
  if (notices.parentNode !== home) home.prepend(notices);
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The server's question, before something that cannot be undone. Resolves to whether the person agrees.
export function agrees({ verb, question, consequences }) {
  const dialog = document.getElementById("asking");
  dialog.querySelector("h2").textContent = question;
  dialog.querySelector("#consequences").replaceChildren(...consequences.map((text) => element("p", {}, text)));
  dialog.querySelector("[value=yes] span").textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

document.addEventListener("htmx:after:swap", () => stale && switchOff());
document.addEventListener("close", place, true);
