// The rubric editor: it puts each fault at its field, and opens the part that was just added or moved.

import "./forms/sending.js";

const editor = document.getElementById("editor");

function reveal(part) {
  for (let fold = part.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
}

function placeFaults() {
  for (const slot of editor.querySelectorAll(".errorlist")) slot.textContent = "";
  for (const control of editor.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  for (const fault of editor.querySelectorAll("[data-field]")) {
    const slot = fault.dataset.field && document.getElementById(`${fault.dataset.field}-fault`);
    if (!slot) continue;
    slot.textContent += `${fault.dataset.message} `;
    if (!fault.matches(".error")) continue;
    reveal(slot);
    editor.querySelector(`[aria-describedby="${slot.id}"]`)?.setAttribute("aria-invalid", "true");
  }
}

editor.addEventListener("form:answered", placeFaults);
placeFaults();

const part = editor.dataset.at && document.getElementById(editor.dataset.at);
if (part) {
  reveal(part);
  part.scrollIntoView({ block: "center" });
  const inputs = [...part.querySelectorAll("input:not([type=hidden]), textarea")];
  if (document.activeElement === document.body) {
    (inputs.find((input) => !input.value) ?? inputs[0]).focus({ preventScroll: true });
  }
}
