// The desk's editor and its claim on the item.

import { AS_TYPED } from "./forms/live.js";
import { hush, isOutOfDate, sayWhy } from "./forms/notices.js";
import { busy } from "./forms/sending.js";
import { post, swap } from "./forms/server.js";

const RENEW_MS = 20 * 1000;
const IDLE_MS = 3 * 60 * 1000;

const desk = document.querySelector(".desk");
const editor = document.getElementById("text");
const claim = document.getElementById("claim");
const original = editor.defaultValue;

function startEditing() {
  desk.classList.add("editing");
  if (!editor.checkVisibility()) return; // a form stands in for it
  editor.focus();
  const firstMark = document.querySelector("#marked mark");
  if (firstMark && editor.value === original) {
    const before = new Range();
    before.setStart(document.getElementById("marked"), 0);
    before.setEndBefore(firstMark);
    const start = before.toString().length;
    editor.setSelectionRange(start, start + firstMark.textContent.length);
  }
}

function showTyped() {
  desk.classList.add("editing");
  document.getElementById("marked").textContent = editor.value; // the marks return with the next check
  document.querySelector(".rendered")?.classList.add("outdated");
}

desk.addEventListener("click", (event) => event.target.closest("#edit") && startEditing());
editor.addEventListener("input", showTyped);
editor.addEventListener("input", () => hush("sent")); // a refusal was about another text
editor.form.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.target.blur();
  if (editor.value === original && !("edited" in desk.dataset)) desk.classList.remove("editing");
});
if (editor.value !== original) showTyped(); // it has been put back

// A dialog's decision is about the text and the version on screen.
for (const form of document.querySelectorAll("form[data-decision]")) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of new FormData(editor.form)) formData.set(name, value);
    formData.set("action", form.dataset.decision);
  });
}

// In an audit, y and n answer the first question that has no answer yet.
function askNext() {
  const questions = [...document.querySelectorAll("#questions .question")];
  const next = questions.find((question) => !question.querySelector(":checked"));
  for (const tick of document.querySelectorAll("[data-next-key]")) {
    if (next?.contains(tick)) tick.dataset.key = tick.dataset.nextKey;
    else delete tick.dataset.key;
  }
}
document.getElementById("questions")?.addEventListener("change", askNext);
askNext();

// The claim is renewed only while someone is really there. The answer also tells whether the page still holds.
let lastActive = Date.now();
for (const sign of ["keydown", "pointermove", "pointerdown", "wheel"]) {
  addEventListener(sign, () => (lastActive = Date.now()), { passive: true });
}

async function renewClaim() {
  if (!claim || document.hidden || busy() || isOutOfDate() || Date.now() - lastActive > IDLE_MS) return;
  const data = new FormData(editor.form);
  data.delete("text");
  const answer = await post(claim.dataset.url, data, AS_TYPED);
  if (busy() || answer.goTo) return;
  if (answer.html === undefined) return sayWhy("connection", answer);
  hush("connection");
  await swap(claim, answer.html);
  document.getElementById("verdicts").disabled = Boolean(claim.querySelector(".notice"));
}

// The server says every two seconds how long a caller still waits, and this counts down in between.
function countDown() {
  const clock = document.querySelector("[data-seconds-left]");
  if (!clock) return;
  clock.dataset.endsAt ??= Date.now() + clock.dataset.secondsLeft * 1000;
  const left = Math.max(Math.ceil((clock.dataset.endsAt - Date.now()) / 1000), 0);
  clock.textContent = left < 60 ? `${left} s` : `${Math.floor(left / 60)} min ${left % 60} s`;
}
document.addEventListener("htmx:after:swap", countDown);
setInterval(countDown, 250);

document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest" });
renewClaim();
setInterval(renewClaim, RENEW_MS);
document.addEventListener("visibilitychange", () => {
  lastActive = Date.now();
  renewClaim();
});
