// Shows the source passage for the sentence or figure that is chosen: by a click, a key, or the caret.

const panel = document.getElementById("evidence");
const marked = document.getElementById("marked");
const editor = document.getElementById("text");
const cards = () => [...panel.querySelectorAll("[data-card]")];

function choose(number, { reveal = true } = {}) {
  for (const card of cards()) card.hidden = card.dataset.card !== number;
  for (const piece of document.querySelectorAll("[data-cards]")) {
    piece.classList.toggle("chosen", piece.dataset.cards.split(" ").includes(number));
  }
  const card = cards().find((one) => !one.hidden);
  panel.querySelector("#no-card")?.toggleAttribute("hidden", Boolean(card));
  if (!reveal) return;
  panel.classList.toggle("raised", Boolean(card)); // on a phone, it then lies over the foot of the window
  card?.scrollIntoView({ block: "nearest" });
  [...document.querySelectorAll("[data-cards].chosen")].find((piece) => piece.checkVisibility())?.scrollIntoView({ block: "nearest" });
}

// A piece lists its cards from the narrowest, so a second click widens a figure to its sentence.
function chooseAt(piece, { widen = false, reveal = true } = {}) {
  const numbers = piece.dataset.cards.split(" ");
  const current = numbers.indexOf(cards().find((card) => !card.hidden)?.dataset.card);
  choose(widen && current === 0 && numbers.length > 1 ? numbers[1] : numbers[0], { reveal });
}

// By sentences and by what is wrong. Where the sources are only data, by figures.
function step(by) {
  const all = by > 0 ? cards() : cards().reverse();
  const bySentence = all.some((card) => "sentence" in card.dataset);
  const at = all.findIndex((card) => !card.hidden);
  const next = [...all.slice(at + 1), ...all].find((card) => !bySentence || card.matches("[data-sentence], .unsupported"));
  choose(next.dataset.card);
}

export function chooseField(name, { raise }) {
  choose(cards().find((card) => card.dataset.of === name)?.dataset.card, { reveal: false });
  if (raise) panel.classList.add("raised");
}

function followCaret() {
  let end = 0;
  const piece = [...marked.childNodes].find((node) => {
    end += node.textContent.length;
    return end >= editor.selectionStart;
  });
  if (piece?.dataset?.cards) chooseAt(piece, { reveal: false });
}

document.addEventListener("click", ({ target }) => {
  const [piece, stepper] = [target.closest("[data-cards]"), target.closest("[data-steps]")];
  if (piece) chooseAt(piece, { widen: true });
  if (stepper) step(Number(stepper.dataset.steps));
  if (target.closest("[data-lowers]")) panel.classList.remove("raised");
});
editor.form.addEventListener("focusin", () => panel.classList.remove("raised")); // the keyboard needs the room
for (const move of ["keyup", "click"]) editor.addEventListener(move, followCaret);
new MutationObserver(() => document.activeElement === editor && followCaret()).observe(panel, { childList: true });

const faults = cards().filter((card) => card.matches(".unsupported"));
choose(faults[0]?.dataset.card, { reveal: false });
