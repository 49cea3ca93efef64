// The one way in which a form is sent. Every form with method="post" goes through here, and needs no script.

import { carry, dropCarried, forget, keep, keptOf, note, putBack, putCarried } from "./kept.js";
import { Live } from "./live.js";
import { agrees, hush, isOutOfDate, OUT_OF_TOUCH, say, sayWhy } from "./notices.js";
import { post, swap, user } from "./server.js";

const MOST_REMEMBERED_BYTES = 32 * 2 ** 20;
const ASKS_AGAIN_MS = 2000;
const NOT_DONE = "That was not done.";
const NOT_SURE = "That may not have been done. This page will find out as soon as it can.";

const lives = new Map();
let state = "idle"; // or "sending", "asking", "leaving"
let gone; // the forms that are on their way, or whose answer was lost, and what they held

export const busy = () => state === "sending" || state === "leaving";
const posts = (form) => form?.getAttribute("method") === "post";

async function send(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const data = new FormData(form, submitter);
  // The key outlives a reload, so that the server knows a form whose answer was lost.
  const key = keptOf(form).key ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  const attempt = () => {
    state = "sending";
    note(form, { key, unanswered: url, outcome: undefined });
    return post(url, data, { headers: { "Form-Key": key }, seconds: 120 });
  };

  state = "sending";
  hush("sent");
  submitter?.setAttribute("aria-busy", "true");
  setOff(form, data);
  await Promise.all([...lives.values()].map((live) => live.flush()));
  let answer = await attempt();
  while (answer?.ask) {
    state = "asking";
    data.set("confirmed", answer.ask.token);
    answer = (await agrees(answer.ask)) ? await attempt() : null;
  }
  if (answer?.done) gone.forms.forEach(forget);
  if (answer?.goTo) return leave(answer.goTo);
  state = "idle";
  submitter?.removeAttribute("aria-busy");
  if (answer?.unknown) return findOut(form, gone, answer);
  cameBack(form, answer);
  if (answer?.html !== undefined) await showPage(form, answer);
  else if (answer) sayWhy("sent", answer, answer.signedOut ? NOT_DONE : "");
}

// Until it is known what became of a form, a save of it could only undo that or clash with it.
function setOff(form, data) {
  for (const earlier of gone?.forms ?? []) lives.get(earlier)?.resume({});
  dropCarried();
  gone = { forms: [form, document.getElementById(form.dataset.replaces)].filter(Boolean), data };
  for (const each of gone.forms) lives.get(each)?.hold();
}

function cameBack(form, answer) {
  const refused = [409, 422].includes(answer?.status);
  if (!answer?.done) note(form, { unanswered: undefined, outcome: answer?.signedOut ? NOT_DONE : undefined });
  if (answer?.status === 409) note(form, { key: undefined });
  for (const each of gone.forms) lives.get(each)?.resume({ askAgain: refused });
  gone = undefined;
  dropCarried();
}

// Asks until the server can say whether a form went through. Sending it again meanwhile is safe too.
async function findOut(form, attempt, failure, { onArrival = false } = {}) {
  while (gone === attempt) {
    if (failure) sayWhy("sent", failure, NOT_SURE);
    if (failure) await new Promise((resolve) => setTimeout(resolve, ASKS_AGAIN_MS));
    const { unanswered, key } = keptOf(form);
    if (gone !== attempt || !unanswered) return;
    const answer = await post(unanswered, new FormData(), { headers: { "Form-Key": key, "Form-Outcome": "?" } });
    if (gone !== attempt) return;
    if (answer.done) gone.forms.forEach(forget);
    if (answer.goTo) return leave(onArrival && form.dataset.page ? location.href : answer.goTo);
    if (answer.unknown || answer.signedOut) failure = answer;
    else {
      cameBack(form, {});
      form.closest("dialog:not([open])")?.showModal();
      say("sent", `${NOT_DONE} Send it again.`);
    }
  }
}

async function showPage(form, answer) {
  await swap(document.querySelector("main"), answer.html, { select: "main", swap: "outerMorph" });
  document.querySelectorAll("form").forEach(keepFromBrowser);
  for (const tick of form.querySelectorAll("[type=checkbox]")) tick.checked = tick.defaultChecked;
  if (answer.done) form.reset();
  else keep(form); // with the version that the server has now shown
  const news = document.querySelector("main :is(.errorlist li, .notice.error, #secret)");
  news?.scrollIntoView({ block: "center" });
}

function leave(url) {
  state = "leaving";
  location.assign(url);
}

// Or Back would fill the fields in again, whoever is signed in by then.
function keepFromBrowser(form) {
  if (posts(form) && user) form.setAttribute("autocomplete", "off");
}

function typedIn(form) {
  keep(form);
  lives.get(form)?.changed();
}

document.addEventListener("submit", (event) => {
  if (!posts(event.target)) return;
  event.preventDefault();
  if (state === "idle" && !(isOutOfDate() && event.target.closest("main"))) send(event.target, event.submitter);
});
document.addEventListener("form:leave", (event) => leave(event.detail));
document.addEventListener("input", ({ target }) => {
  const late = gone?.forms.includes(target.form);
  if (late) carry(target, gone.data);
  if (posts(target.form) && !(late && state === "leaving")) typedIn(target.form);
});

// A file is read as it is chosen: what is sent is then what was previewed, and choosing it again counts.
document.addEventListener("change", async ({ target }) => {
  const files = [...(target.files ?? [])];
  if (!files.length || files.reduce((bytes, file) => bytes + file.size, 0) > MOST_REMEMBERED_BYTES) return;
  const remembered = new DataTransfer();
  for (const file of files) remembered.items.add(new File([await file.arrayBuffer()], file.name));
  if (target.files[0] === files[0]) target.files = remembered.files;
});

// A link that is followed too soon saves first. After a failure, a second click goes anyway.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.closest("#notices")) {
    event.preventDefault();
    return leave(link.href);
  }
  const saving = [...lives.values()].filter((live) => live.saves && live.state === "pending");
  if (!saving.length) return;
  event.preventDefault();
  await Promise.all(saving.map((live) => live.flush()));
  if (saving.every((live) => live.state !== "failed")) leave(link.href);
});

// What is kept goes with the tab, so closing it asks.
addEventListener("beforeunload", (event) => {
  const unsaved = [...lives.values()].some((live) => live.saves && live.state === "failed" && keptOf(live.form).fields);
  const unsent = [...document.querySelectorAll("form[data-guards]")].some((form) => keptOf(form).fields);
  if (state !== "leaving" && (unsaved || unsent)) event.preventDefault();
});
addEventListener("pagehide", () => {
  for (const live of lives.values()) live.part();
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Parts that keep themselves up to date. Another answer would begin a reload anew, and never let it finish.
document.addEventListener("htmx:before:request", (event) => state === "leaving" && event.preventDefault());
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (state === "leaving") ctx.hx = {};
  else if (ctx.hx.refresh || ctx.hx.redirect) state = "leaving";
  else if (ctx.response.status < 500) hush("connection");
});
for (const failure of ["htmx:error", "htmx:response:error"]) {
  document.addEventListener(failure, () => state === "leaving" || say("connection", OUT_OF_TOUCH, { tone: "warning" }));
}

// When someone else signs in on this browser, its other tabs stop showing the last person's work.
const tabs = new BroadcastChannel("signed-in");
tabs.onmessage = ({ data }) => user && data !== user && leave(location.pathname + location.search);
if (user) tabs.postMessage(user);

for (const form of [...document.forms].filter(posts)) {
  keepFromBrowser(form);
  if (form.dataset.saves || form.dataset.previews) lives.set(form, new Live(form));
  const early = [...form.elements].some((one) => one.matches("textarea, input[type=text]") && one.value !== one.defaultValue);
  if (early || putBack(form)) typedIn(form);
  else if ("eager" in form.dataset) lives.get(form).changed();
}
for (const control of putCarried()) {
  typedIn(control.form);
  control.focus();
}
const unanswered = [...document.forms].find((form) => keptOf(form).unanswered);
if (unanswered) {
  setOff(unanswered, new FormData(unanswered));
  findOut(unanswered, gone, null, { onArrival: true });
}
