// The desk's form. It is a view of the JSON in the text box, so saving, checking and deciding are as for a text.

import { chooseField } from "../evidence.js";
import { element, hush, say } from "../forms/notices.js";
import "../forms/sending.js"; // which has put back what was typed before this runs
import { draw } from "./form.js";
import { mark, show } from "./pages.js";
import { isObject, keepsDigits, own, put, read, write } from "./values.js";

const CONTROLS = "input, textarea, select";

const editor = document.getElementById("text");
const form = document.getElementById("fields");
const about = document.getElementById("about-fields");
const view = document.getElementById("view");
const restore = document.getElementById("restore");
const original = editor.defaultValue;

const removed = []; // rows and fields, the latest last
let data;
let chosen; // a field's name

const fields = () => [...form.querySelectorAll("[data-field]")];
const fieldNamed = (name) => fields().find((field) => field.dataset.field === name);

// Gives whether the text can be a form.
function drawAnew() {
  const shape = keepsDigits && read(about.firstElementChild.dataset.shape);
  data = shape && read(editor.value.trim() || { object: "{}", array: "[]" }[shape.kind] || "");
  if (!isObject(data) && !Array.isArray(data)) return false;
  form.replaceChildren(draw(data, shape, { readOnly: "readOnly" in form.dataset, changed, remove }));
  return true;
}

function changed(path) {
  editor.value = write(data) === write(read(original)) ? original : write(data);
  editor.dispatchEvent(new Event("input", { bubbles: true }));
  if (!path) return;
  drawAnew(); // with no findings until they are back, since the rows have moved
  fieldNamed(path.join("."))?.querySelector(`${CONTROLS}, button`)?.focus();
}

const holderOf = (path) => path.slice(0, -1).reduce(own, data);

function remove(path, label) {
  const [holder, key] = [holderOf(path), path.at(-1)];
  removed.push({ path, label, value: own(holder, key) });
  if (Array.isArray(holder)) holder.splice(key, 1);
  else put(holder, key, undefined);
  changed();
  drawAnew();
  offerToRestore();
  restore.focus();
}

function bringBack() {
  const { path, value } = removed.pop();
  const [holder, key] = [holderOf(path), path.at(-1)];
  if (Array.isArray(holder)) holder.splice(key, 0, value);
  else put(holder, key, value);
  offerToRestore();
  changed(path);
}

function offerToRestore() {
  restore.hidden = !removed.length;
  restore.firstElementChild.textContent = `Bring back ${removed.at(-1)?.label}`;
}

function showAs(wanted) {
  hush("view");
  removed.length = 0; // in the JSON, their places may change
  offerToRestore();
  const asForm = wanted === "form" && drawAnew();
  form.hidden = !asForm;
  view.ariaPressed = !asForm;
  if (asForm) placeFindings();
  else form.replaceChildren();
  return asForm;
}

function placeFindings() {
  for (const old of form.querySelectorAll(".notes")) old.remove();
  for (const field of fields()) field.classList.remove("blocker", "warning");
  for (const control of form.querySelectorAll(CONTROLS)) Object.assign(control, { ariaInvalid: null, ariaDescribedByElements: null });
  for (const note of about.querySelectorAll(".note")) place(note.cloneNode(true));
  document.querySelector("[data-moves='1'] span").textContent = faulted().length ? "Next finding" : "Next field";
  mark(JSON.parse(about.firstElementChild.dataset.places || "[]"));
  choose(chosen ?? faulted()[0]?.dataset.field, { reveal: chosen === undefined });
}

// At its field, or else at the nearest one around it. In a table it gets a line under its row.
function place(note) {
  const keys = note.dataset.about.split(".");
  while (!fieldNamed(keys.join("."))) keys.pop();
  const field = fieldNamed(keys.join("."));
  note.dataset.about = field.dataset.field;
  const fix = note.querySelector("button");
  if (fix && fixesOf(note.dataset.about).some((other) => other.textContent === fix.textContent)) fix.remove();
  field.classList.add(note.matches(".blocker") ? "blocker" : "warning");
  const [row, control] = [field.closest("tr"), field.querySelector(`:scope > :is(${CONTROLS})`)];
  if (row && control) note.firstElementChild.prepend(`${control.ariaLabel.replace(/, row \d+$/, "")}: `);
  if (row) lastLineOf(row).after(element("tr", { className: "notes" }, element("td", { colSpan: row.cells.length }, note)));
  else field.append(element("div", { className: "notes whole" }, note));
  if (control) Object.assign(control, { ariaInvalid: note.matches(".blocker"), ariaDescribedByElements: [note] });
}

const lastLineOf = (row) => (row.nextElementSibling?.matches(".notes") ? lastLineOf(row.nextElementSibling) : row);
const fixesOf = (name) => [...form.querySelectorAll(".note button")].filter((fix) => fix.closest(".note").dataset.about === name);
const faulted = () => fields().filter((field) => field.matches(".blocker, .warning"));

function choose(name, { reveal = true, raise = false } = {}) {
  chosen = name;
  for (const field of fields()) field.classList.toggle("chosen", field.dataset.field === name);
  // f puts in the right value of the chosen field. If that has none, the first that there is.
  form.querySelector("[data-key]")?.removeAttribute("data-key");
  fixesOf(name)[0]?.setAttribute("data-key", "f");
  if (reveal) fieldNamed(name)?.scrollIntoView({ block: "nearest" });
  chooseField(name, { raise });
  show(name);
}

// By the findings, and where there are none by every field.
function move(by) {
  const all = by > 0 ? fields() : fields().reverse();
  const stops = faulted().length ? faulted() : all.filter((field) => field.matches(".field, td"));
  const at = all.findIndex((field) => field.dataset.field === chosen);
  choose([...all.slice(at + 1), ...all].find((field) => stops.includes(field))?.dataset.field, { raise: true });
}

function typeInChosen() {
  const control = (fieldNamed(chosen) ?? form).querySelector(`${CONTROLS}, button`);
  control?.focus();
  control?.select?.();
}

document.addEventListener("click", ({ target }) => {
  const [mover, box] = [target.closest("[data-moves]"), target.closest("[data-shows]")];
  if (mover) move(Number(mover.dataset.moves));
  if (box) choose(box.dataset.shows);
  if (target.closest("#edit") && !form.hidden) typeInChosen();
});
restore.addEventListener("click", bringBack);
view.addEventListener("click", () => {
  if (!form.hidden) showAs("json");
  else if (!showAs("form")) say("view", "This cannot be shown as a form. It is not valid JSON, or it is too large.", { tone: "warning" });
});
form.addEventListener("focusin", ({ target }) => {
  if (target.matches(CONTROLS)) choose(target.closest("[data-field]").dataset.field, { reveal: false });
});
form.addEventListener("keydown", (event) => {
  const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing);
  if (event.key !== "Enter" || !event.target.matches(CONTROLS) || (!plain && !event.target.matches("input"))) return;
  event.preventDefault(); // or it would press the first button, which approves
  if (!plain) return;
  move(1);
  typeInChosen();
});
editor.form.addEventListener("form:answered", () => form.hidden || placeFindings());

showAs("form");
