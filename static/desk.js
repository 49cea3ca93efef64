// The desk's editor and its claim on the item.

const desk = document.querySelector(".desk");
const editor = document.getElementById("text");
const IDLE_MS = 3 * 60 * 1000;

// What the server has not confirmed is kept in this tab, in case the sign-in has expired.
const unsaved = `unsaved:${desk.dataset.edit}`;
const original = editor.defaultValue;

function startEditing() {
  desk.classList.add("editing");
  editor.focus();
  const firstMark = document.querySelector("#marked mark");
  if (firstMark && editor.value === original) {
    const before = new Range();
    before.setStart(firstMark.parentNode, 0);
    before.setEndBefore(firstMark);
    const start = before.toString().length;
    editor.setSelectionRange(start, start + firstMark.textContent.length);
  }
}

document.getElementById("edit")?.addEventListener("click", startEditing);

editor.addEventListener("input", () => {
  sessionStorage[unsaved] = editor.value;
  document.getElementById("marked").textContent = editor.value; // the marks return with the next check
});

editor.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  editor.blur();
  if (editor.value === original && !("edited" in desk.dataset)) desk.classList.remove("editing");
});

// An answer about an earlier state of the text would mark the wrong words.
editor.addEventListener("htmx:before:request", (event) => (event.detail.ctx.checked = editor.value));
editor.addEventListener("htmx:before:swap", (event) => {
  if (event.detail.ctx.checked === editor.value) delete sessionStorage[unsaved];
  else event.preventDefault();
});

// Putting in a right value, or discarding the edit, makes the server's text the newer one.
document.addEventListener("submit", ({ submitter }) => {
  if (["fix", "discard"].includes(submitter?.name)) sessionStorage.posted = unsaved;
});
const answered = sessionStorage.posted === unsaved && !document.referrer.includes("/sign-in/");
const stillOpen = document.getElementById("heartbeat");
if (answered || !stillOpen || sessionStorage[unsaved] === editor.value) delete sessionStorage[unsaved];
delete sessionStorage.posted;

if (sessionStorage[unsaved] !== undefined) {
  editor.value = sessionStorage[unsaved];
  desk.classList.add("editing");
  addEventListener("load", () => setTimeout(() => editor.dispatchEvent(new Event("input", { bubbles: true }))));
}

// The claim is renewed only while someone is really there.
let lastActive = Date.now();
for (const sign of ["keydown", "pointermove", "pointerdown", "wheel"]) {
  addEventListener(sign, () => (lastActive = Date.now()), { passive: true });
}
document.getElementById("heartbeat")?.addEventListener("htmx:before:request", (event) => {
  if (document.hidden || Date.now() - lastActive > IDLE_MS) event.preventDefault();
});

// A dialog's decision is about the text and the version on screen.
for (const form of document.querySelectorAll("form[data-decision]")) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of new FormData(editor.form)) formData.set(name, value);
    formData.set("action", form.dataset.decision);
  });
}
