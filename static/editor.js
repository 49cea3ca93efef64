// An editor that saves as one types: it puts each fault at its field, and lets nothing typed be left behind.

const editor = document.getElementById("editor");
const saving = document.getElementById("saving");
let typed = 0; // edits so far
let sent = 0; // of those, how many the last request held
let saved = document.getElementById("unsaved") ? -1 : 0;

function placeFaults() {
  for (const slot of editor.querySelectorAll(".errorlist")) slot.textContent = "";
  for (const control of editor.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  for (const { dataset } of editor.querySelectorAll("[data-field]")) {
    const slot = dataset.field && document.getElementById(`${dataset.field}-fault`);
    if (!slot) continue;
    slot.textContent += `${dataset.message}. `;
    slot.closest("details")?.setAttribute("open", "");
    editor.querySelector(`[aria-describedby="${slot.id}"]`)?.setAttribute("aria-invalid", "true");
  }
}

editor.addEventListener("input", () => {
  typed += 1;
  saving.textContent = "Saving…";
});
editor.addEventListener("htmx:before:request", (event) => {
  if (event.target === editor) sent = typed;
});
editor.addEventListener("htmx:after:swap", (event) => {
  if (event.target !== editor) return;
  placeFaults();
  const refused = document.getElementById("unsaved") || !event.detail.ctx.response?.raw.ok;
  if (!refused) saved = sent;
  saving.textContent = refused ? "Not saved" : saved === typed ? "Draft saved" : "Saving…";
});
editor.addEventListener("submit", () => (saved = typed));

// A link that is followed too soon saves first.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || saved === typed || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  editor.elements.then.value = link.getAttribute("href");
  editor.requestSubmit();
});
addEventListener("beforeunload", (event) => saved !== typed && event.preventDefault());

placeFaults();
const part = editor.dataset.at && document.getElementById(editor.dataset.at);
if (part) {
  part.scrollIntoView({ block: "center" });
  const inputs = [...part.querySelectorAll("input, textarea")];
  (inputs.find((input) => !input.value) ?? inputs[0]).focus({ preventScroll: true });
}
