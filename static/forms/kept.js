// What was typed stays in this tab until the server confirms it, and only for the person who typed it.

import { element, say } from "./notices.js";
import { user } from "./server.js";

const PREFIX = "kept:";
const mine = `${PREFIX}${user}:`;
const LATE = `${mine}late`;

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
    fields[control.name] ??= [];
    if (!isTick(control) || control.checked) fields[control.name].push(control.value);
    if (isText(control) && control.value !== control.defaultValue) typed.push(control.value);
  }
  const ticks = controlsOf(form).filter(isTick).map(tickName);
  note(form, { fields, typed, ticks, shape: form.dataset.shape });
}

export function forget(form) {
  sessionStorage.removeItem(nameOf(form));
}

// What is typed in a form that has already gone goes along to the next page. `before` is what was sent.
export function carry(control, before) {
  if (!user || !controlsOf(control.form).includes(control) || !isText(control)) return;
  const carried = JSON.parse(sessionStorage.getItem(LATE)) ?? {};
  carried[control.name] = { form: nameOf(control.form), before: before.get(control.name), value: control.value };
  sessionStorage.setItem(LATE, JSON.stringify(carried));
}

export const dropCarried = () => sessionStorage.removeItem(LATE);

// Into its field, if this page has that as it was sent. Returns those fields.
export function putCarried() {
  const carried = Object.entries(JSON.parse(sessionStorage.getItem(LATE)) ?? {});
  const filled = [];
  const homeless = [];
  dropCarried();
  for (const [name, { form, before, value }] of carried) {
    const control = [...document.forms].find((one) => nameOf(one) === form)?.elements[name];
    if (control?.value === before && !control.closest("dialog")) filled.push(Object.assign(control, { value }));
    else homeless.push(value);
  }
  showApart("That went through as you first sent it. You typed this afterwards, and it was not used.", homeless);
  return filled;
}

// Returns whether anything was put back.
export function putBack(form) {
  const { fields, typed, ticks = [], shape, outcome } = keptOf(form);
  if (shape !== form.dataset.shape && fields) {
    showApart("This page has changed. Here is what you had typed in it.", typed);
    note(form, { fields: undefined, typed: undefined, outcome: undefined });
    return false;
  }
  for (const control of controlsOf(form).filter(({ name }) => fields && name in fields)) {
    if (!isTick(control)) control.value = fields[control.name][0];
    // One that the page did not have then was not unticked.
    else if (ticks.includes(tickName(control))) control.checked = fields[control.name].includes(control.value);
  }
  const dialog = form.closest("dialog");
  const back = typed?.length ? " What you typed is back in place." : "";
  if (outcome) {
    dialog?.showModal();
    say("sent", outcome + back, { tone: "warning" });
    note(form, { outcome: undefined });
  } else if (back && !dialog && !form.dataset.saves) {
    const offer = element("button", { type: "button" }, "Discard it");
    offer.onclick = () => {
      forget(form);
      location.reload();
    };
    say("sent", `This has not been sent.${back}`, { tone: "warning", offer });
  }
  return Boolean(fields);
}

function showApart(why, texts) {
  const lost = texts.filter((text) => text && !document.querySelector("main").textContent.includes(text));
  const more = element("div", { className: "draft apart", tabIndex: 0 }, lost.join("\n\n"));
  if (lost.length) say("apart", why, { tone: "warning", more });
}

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const tickName = ({ name, value }) => `${name}=${value}`;
const isText = (control) => !isTick(control) && !control.matches("select, [type=hidden]");

// Of the hidden fields, only those that say which version was typed over.
function controlsOf(form) {
  const kept = "textarea, select, [data-kept], input:not([type=hidden], [type=password], [type=file])";
  return [...form.elements].filter((control) => control.name && control.matches(kept));
}

for (const name of user ? Object.keys(sessionStorage) : []) {
  if (name.startsWith(PREFIX) && !name.startsWith(mine)) sessionStorage.removeItem(name);
}
