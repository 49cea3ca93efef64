// Draws data as a form, by the Shape that the server gives. The controls change the data in place.

import { element } from "../forms/notices.js";
import { asTyped, isObject, kindOf, numberIn, own, put, read, write } from "./values.js";

const OPEN = { properties: {}, required: [] };
const LONG = 20; // characters, from which a text gets a box that wraps
const MOST_COLUMNS = 6;
const NOT_A_NUMBER = "Write a number, such as 1234.50";

// `changed(path)` is called after each change. With a path, the form must be drawn anew, and that field chosen.
// `remove(path, label)` is called to take a row or a field out.
export function draw(data, shape, { readOnly, changed, remove }) {
  function part(slot) {
    const kind = kindOf(slot.value) ?? slot.shape.kind;
    if (kind !== "object" && kind !== "array") return field(slot);
    const legend = slot.path.length ? [element("legend", {}, slot.label, removal(slot))] : [];
    const group = named(element("fieldset", { className: "group" }, ...legend), slot);
    if (kind === "array") group.append(...list(slot));
    else if (slot.value) group.append(...slotsOf(slot).map(part));
    else group.append(button("Fill in", () => slot.set(blank(slot.shape)), slot.path));
    return group;
  }

  function field(slot) {
    const input = control(slot);
    const label = element("label", { htmlFor: input.id, title: slot.shape.description ?? "" }, slot.label);
    const wide = input.matches("textarea") ? " whole" : "";
    return named(element("div", { className: `field${wide}` }, element("div", { className: "heading" }, label, removal(slot)), input), slot);
  }

  function list(slot) {
    const rows = slotsOf(slot);
    const add = button("Add a row", () => slot.set([...(slot.value ?? []), blank(slot.shape.items ?? OPEN)]), [...slot.path, rows.length]);
    if (!rows.length || !rows.every(isFlat)) return [...rows.map(part), add];
    const columns = slotsOf(rows[0]).map((cell) => element("th", { scope: "col", className: cell.shape.kind ?? "" }, cell.label));
    const head = element("tr", {}, ...columns, element("td"));
    return [element("div", { className: "scrolls whole" }, element("table", {}, head, ...rows.map(tableRow))), add];
  }

  function tableRow(row) {
    const cells = slotsOf(row).map((cell) => {
      const input = Object.assign(control(cell, { wraps: true }), { ariaLabel: `${cell.label}, row ${row.key + 1}` });
      return named(element("td", { className: cell.shape.kind ?? "" }, input), cell);
    });
    return named(element("tr", {}, ...cells, element("td", {}, removal(row))), row);
  }

  function control(slot, { wraps = false } = {}) {
    const choices = slot.shape.choices ?? (slot.shape.kind === "boolean" ? [true, false] : null);
    const input = choices ? choice(slot, choices) : textBox(slot, wraps);
    input.id = `field-${encodeURIComponent(JSON.stringify(slot.path))}`;
    input.addEventListener("input", (event) => {
      event.stopPropagation();
      changed();
    });
    return input;
  }

  function choice(slot, choices) {
    const mayBeEmpty = slot.shape.nullable || !slot.required;
    const offered = new Set([...(mayBeEmpty ? [null] : []), ...choices, slot.value ?? null].map(write));
    const words = { true: "yes", false: "no" };
    const options = [...offered].map((json) => new Option(words[json] ?? asTyped(read(json)), json));
    const select = element("select", { disabled: readOnly }, ...options);
    select.value = write(slot.value ?? null);
    select.addEventListener("input", () => slot.set(read(select.value) ?? emptied(slot)));
    return select;
  }

  function textBox(slot, wraps) {
    const [text, kind] = [asTyped(slot.value), slot.shape.kind];
    const tall = (wraps && kind === "string") || text.length > LONG || /[\r\n]/.test(text);
    const box = element(tall ? "textarea" : "input", { defaultValue: text, readOnly, spellcheck: tall });
    if (tall) box.rows = 1;
    if (slot.shape.format === "date") box.placeholder = "YYYY-MM-DD";
    // Where the values are of several kinds, a word such as "n/a" is no slip.
    const meansANumber = () => kind === "number" && (slot.shape.mixed ? /\d/ : /\S/).test(box.value);
    const vet = () => box.setCustomValidity(meansANumber() && !numberIn(box.value) ? NOT_A_NUMBER : "");
    const isOfItsKind = (kindOf(slot.value) ?? kind) === kind;
    box.addEventListener("input", () => {
      vet();
      if (box.value === text && isOfItsKind) slot.set(slot.value);
      // What is no number is kept as it was typed, so that it is saved and the checks object to it.
      else slot.set(box.value.trim() ? (typedAs(kind, box.value) ?? box.value) : emptied(slot));
    });
    if (slot.shape.kind === "number" && !readOnly) vet();
    return box;
  }

  function removal(slot) {
    const isRow = typeof slot.key === "number";
    if (!isRow && !(slot.shape.unforeseen && slot.value !== undefined)) return "";
    const label = `${isRow ? "row " : ""}${slot.label}`;
    const cross = button("✕", () => remove(slot.path, label));
    return cross && Object.assign(cross, { ariaLabel: `Remove ${label}` });
  }

  function button(words, act, path) {
    if (readOnly) return "";
    // A double click's second press would land on the row that has moved up.
    const onclick = ({ detail }) => {
      if (detail > 1) return;
      act();
      if (path) changed(path);
    };
    return element("button", { type: "button", className: "quiet", onclick }, words);
  }

  // The whole has no holder, so a list that grows is refilled.
  return part({ path: [], value: data, shape, set: (rows) => data.splice(0, Infinity, ...rows) });
}

// A slot is a place for a value, with the value that it had when the form was drawn.
function slotsOf({ path, value: holder, shape }) {
  const isList = Array.isArray(holder) || (!holder && shape.kind === "array");
  const keys = isList ? (holder ?? []).keys() : new Set([...Object.keys(shape.properties), ...Object.keys(holder)]);
  return [...keys].map((key) => {
    const inner = (isList ? shape.items : own(shape.properties, key)) ?? OPEN;
    const value = own(holder, key);
    return {
      key,
      path: [...path, key],
      value,
      shape: inner.kind ? inner : { ...inner, kind: kindOf(value), mixed: true }, // then each value keeps its own
      label: isList ? String(key + 1) : (inner.title ?? key),
      required: isList || shape.required.includes(key),
      set: (to) => put(holder, key, to),
    };
  });
}

function named(node, slot) {
  node.dataset.field = slot.path.join(".");
  return node;
}

function isFlat(row) {
  if (!isObject(row.value)) return false;
  const cells = slotsOf(row);
  const single = (cell) => !["object", "array"].includes(kindOf(cell.value) ?? cell.shape.kind) && !cell.shape.unforeseen;
  return cells.length === Object.keys(row.shape.properties).length && cells.length <= MOST_COLUMNS && cells.every(single);
}

// Where nothing says which kind a field has, digits are a number, as in a spreadsheet.
function typedAs(kind, text) {
  if (kind === "number") return numberIn(text);
  if (!kind && kindOf(read(text)) === "number") return read(text);
}

function emptied({ shape, required, value }) {
  if (value === undefined) return undefined;
  if (shape.nullable || value === null) return null;
  if (shape.kind === "string" && !shape.choices && (required || !shape.format)) return "";
  return required || !shape.kind ? null : undefined;
}

// A new row has only what it must have. Its other fields come into it as they are typed.
function blank(shape) {
  if (shape.kind !== "object") return { array: [], string: "" }[shape.kind] ?? null;
  return Object.fromEntries(shape.required.map((key) => [key, blank(own(shape.properties, key) ?? OPEN)]));
}
