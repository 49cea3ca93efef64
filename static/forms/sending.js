// The one way in which a form is sent. Every form with method="post" goes through here, and needs no script.

import { forget, keep, keptOf, note, putBack } from "./kept.js";
import { Live } from "./live.js";
import { agrees, hush, isOutOfDate, say, sayWhy } from "./notices.js";
import { post, swap, user } from "./server.js";

const MOST_REMEMBERED_BYTES = 32 * 2 ** 20;
const NOT_DONE = "That was not done.";
const NOT_SURE = "That may not have been done. Send it again: it is never done twice.";

const lives = new Map();
let state = "idle"; // or "sending", "asking", "leaving"

export const busy = () => state === "sending" || state === "leaving";
const posts = (form) => form?.getAttribute("method") === "post";

async function send(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const data = new FormData(form, submitter);
  // The key outlives a reload, so that the server knows a form whose answer was lost.
  const key = keptOf(form).key ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  const covered = [form, document.getElementById(form.dataset.replaces)].filter(Boolean);
  const attempt = () => {
    state = "sending";
    note(form, { key, outcome: NOT_SURE });
    return post(url, data, { headers: { "Form-Key": key }, seconds: 120 });
  };

  state = "sending";
  hush("sent");
  submitter?.setAttribute("aria-busy", "true");
  await Promise.all([...lives.values()].map((live) => (covered.includes(live.form) ? live.hold() : live.flush())));
  let answer = await attempt();
  while (answer?.ask) {
    state = "asking";
    note(form, { outcome: undefined });
    data.set("confirmed", answer.ask.token);
    answer = (await agrees(answer.ask)) ? await attempt() : null;
  }
  if (answer?.done) covered.forEach(forget);
  if (answer?.goTo) return leave(answer.goTo);
  state = "idle";
  submitter?.removeAttribute("aria-busy");
  if (answer) await show(form, answer);
  for (const each of covered) lives.get(each)?.resume({ askAgain: [409, 422].includes(answer?.status) });
}

async function show(form, answer) {
  const outcome = answer.unknown ? NOT_SURE : NOT_DONE;
  if (!answer.done) note(form, { outcome, ...(answer.status === 409 && { key: undefined }) });
  if (answer.html === undefined) return sayWhy("sent", answer, answer.unknown || answer.signedOut ? outcome : "");
  await swap(document.querySelector("main"), answer.html, { select: "main", swap: "outerMorph" });
  document.querySelectorAll("form").forEach(keepFromBrowser);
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
document.addEventListener("beforeinput", (event) => busy() && event.preventDefault());
document.addEventListener("input", ({ target }) => posts(target.form) && typedIn(target.form));

// A file is read as it is chosen: what is sent is then what was previewed, and choosing it again counts.
document.addEventListener("change", async ({ target }) => {
  const [file] = target.files ?? [];
  if (!file || file.size > MOST_REMEMBERED_BYTES) return;
  const remembered = new DataTransfer();
  remembered.items.add(new File([await file.arrayBuffer()], file.name));
  if (target.files[0] === file) target.files = remembered.files;
});

// A link that is followed too soon saves first. After a failure, a second click goes anyway.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.closest("#notices")) return (event.preventDefault(), leave(link.href));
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
addEventListener("pagehide", () => lives.forEach((live) => live.part()));
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Parts that keep themselves up to date. Another answer would begin a reload anew, and never let it finish.
document.addEventListener("htmx:before:request", (event) => state === "leaving" && event.preventDefault());
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (state === "leaving") return void (ctx.hx = {});
  if (ctx.hx.refresh || ctx.hx.redirect) state = "leaving";
  else if (ctx.response.status < 500) hush("connection");
});
for (const failure of ["htmx:error", "htmx:response:error"]) {
  const words = "The server does not answer, so this page may be out of date.";
  document.addEventListener(failure, () => state === "leaving" || say("connection", words, { tone: "warning" }));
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
