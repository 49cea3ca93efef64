// What was typed stays in this tab until the server confirms it, and only for the person who typed it.

import { element, say } from "./notices.js";
import { user } from "./server.js";

const PREFIX = "kept:";
const mine = `${PREFIX}${user}:`;

function nameOf(form) {
  const page = form.dataset.page ?? location.pathname + location.search;
  const names = [...new Set([...form.elements].map((control) => control.name))];
  return `${mine}${page}:${form.getAttribute("id") ?? [form.getAttribute("action"), ...names]}`;
}

export function keptOf(form) {
  return JSON.parse(sessionStorage.getItem(nameOf(form))) ?? {};
}

export function note(form, changes) {
  try {
    if (user) sessionStorage.setItem(nameOf(form), JSON.stringify({ ...keptOf(form), ...changes }));
  } catch {
    // The storage is full. The text is still on the page.
  }
}

export function keep(form) {
  const fields = {};
  const typed = [];
  for (const control of controlsOf(form)) {
    const values = (fields[control.name] ??= []);
    if (!isTick(control) || control.checked) values.push(control.value);
    if (isText(control) && control.value !== control.defaultValue) typed.push(control.value);
  }
  note(form, { fields, typed, shape: form.dataset.shape });
}

export function forget(form) {
  sessionStorage.removeItem(nameOf(form));
}

// Returns whether anything was put back.
export function putBack(form) {
  const { fields, typed, shape, outcome } = keptOf(form);
  if (shape !== form.dataset.shape && fields) return showApart(form, typed);
  for (const control of controlsOf(form).filter(({ name }) => fields && name in fields)) {
    if (isTick(control)) control.checked = fields[control.name].includes(control.value);
    else control.value = fields[control.name][0];
  }
  const dialog = form.closest("dialog");
  const back = typed?.length ? " What you typed is back in place." : "";
  if (outcome) {
    dialog?.showModal();
    say("sent", outcome + back, { tone: "warning" });
    note(form, { outcome: undefined });
  } else if (back && !dialog && !form.dataset.saves) {
    const offer = element("button", { type: "button" }, "Discard it");
    offer.onclick = () => (forget(form), location.reload());
    say("sent", `This has not been sent.${back}`, { tone: "warning", offer });
  }
  return Boolean(fields);
}

// The form is no longer the one that was typed in.
function showApart(form, typed) {
  const lost = typed.filter((text) => text && !document.querySelector("main").textContent.includes(text));
  const more = element("div", { className: "draft apart", tabIndex: 0 }, lost.join("\n\n"));
  if (lost.length) say("apart", "This page has changed. Here is what you had typed in it.", { tone: "warning", more });
  forget(form);
  return false;
}

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const isText = (control) => !isTick(control) && !control.matches("select, [type=hidden]");

// Of the hidden fields, only those that say which version was typed over.
function controlsOf(form) {
  const kept = "textarea, select, [data-kept], input:not([type=hidden], [type=password], [type=file])";
  return [...form.elements].filter((control) => control.name && control.matches(kept));
}

for (const name of user ? Object.keys(sessionStorage) : []) {
  if (name.startsWith(PREFIX) && !name.startsWith(mine)) sessionStorage.removeItem(name);
}
