// Marks on the attached files where each field's value stands.

import { element } from "../forms/notices.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 0.004; // of the page, around the words

const pages = document.getElementById("pages");
let places = [];

export function mark(found) {
  places = found;
  for (const layer of pages?.querySelectorAll("svg") ?? []) layer.replaceChildren();
  for (const { field, standing, file, boxes } of places) {
    for (const [number, left, top, right, bottom] of boxes) {
      const box = document.createElementNS(SVG, "rect");
      const size = { x: left - MARGIN, y: top - MARGIN, width: right - left + 2 * MARGIN, height: bottom - top + 2 * MARGIN };
      for (const [name, value] of Object.entries({ ...size, class: standing, "data-shows": field })) box.setAttribute(name, value);
      pages.querySelector(`[data-file="${file}"] [data-number="${number}"] svg`).append(box);
    }
  }
}

export function show(field) {
  if (!pages) return;
  for (const box of pages.querySelectorAll("rect")) box.classList.toggle("chosen", box.dataset.shows === field);
  for (const words of pages.querySelectorAll("mark")) words.replaceWith(words.textContent);
  const place = places.find((one) => one.field === field);
  const text = place && pages.querySelector(`[data-file="${place.file}"] .draft`);
  if (text) {
    const [letters, [start, end]] = [[...text.textContent], place.span]; // the server counts code points
    const between = (from, to) => letters.slice(from, to).join("");
    text.replaceChildren(between(0, start), element("mark", { className: "chosen" }, between(start, end)), between(end));
  }
  bringIntoView(pages.querySelector(".chosen"));
}

// Only the column moves. On a phone, the window would leave the field that is being typed in.
function bringIntoView(chosen) {
  if (!chosen) return;
  const [it, frame] = [chosen.getBoundingClientRect(), pages.getBoundingClientRect()];
  if (it.top < frame.top + 40 || it.bottom > frame.bottom - 40) pages.scrollBy(0, it.top - frame.top - frame.height / 2);
}
