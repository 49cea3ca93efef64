// Behaviour that every page shares, switched on by data attributes: the security policy allows no inline script.

import { busy } from "./forms/sending.js";

const DOUBLE_PRESS_MS = 400;

// A key presses the control that names it in data-key.
document.addEventListener("keydown", (event) => {
  const submits = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  const typing = event.target.closest("textarea, select, input:not([type=checkbox], [type=radio])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  // Enter on a tick would press the form's first button, whatever that does.
  if (event.key === "Enter" && !submits && event.target.matches("[type=checkbox]")) return event.preventDefault();
  if (event.key === "Escape" && event.target.matches("textarea[data-key], [type=search]")) return event.target.blur();
  if (event.isComposing || (!submits && (typing || modified))) return;

  const key = submits ? "Ctrl+Enter" : event.key;
  // Ctrl+Enter in a comment or a search sends that, and must not release the text beside it.
  if (submits && event.target.dataset.key && typing) return event.target.form.requestSubmit();
  const scope = document.querySelector("dialog[open]") ?? document;
  const control = [...scope.querySelectorAll("[data-key]")].find(
    (candidate) => candidate.dataset.key === key && (candidate.checkVisibility() || "keyOnly" in candidate.dataset),
  );
  if (!control) return;
  event.preventDefault();
  if (control.matches("textarea, [type=search]")) return control.focus();
  if (!event.repeat && !busy() && !pressedTwice(key, control)) control.click();
});

// The second half of a double press would land on the next item, which nobody has read yet.
function pressedTwice(key, control) {
  if (!("decides" in control.dataset)) return false;
  const [lastKey, at] = JSON.parse(sessionStorage.lastDecision ?? "[]");
  sessionStorage.lastDecision = JSON.stringify([key, Date.now()]);
  return key === lastKey && Date.now() - at < DOUBLE_PRESS_MS;
}

document.addEventListener("click", async (event) => {
  const control = event.target.closest("button, a, input");
  if (!control) return;
  const { opens, toggles, copies, ticks } = control.dataset;
  if ("decides" in control.dataset && event.detail > 1) event.preventDefault(); // a double click
  if ("closes" in control.dataset) control.closest("dialog").close();
  if (opens) document.getElementById(opens).showModal();
  if (toggles) {
    const panel = document.getElementById(toggles);
    panel.hidden = !panel.hidden;
    control.ariaExpanded = !panel.hidden;
    if (!panel.hidden) panel.scrollIntoView({ block: "nearest" });
  }
  if ("unfolds" in control.dataset) control.ariaExpanded = control.ariaExpanded !== "true";
  if (ticks) for (const box of document.getElementsByName(ticks)) box.checked = control.checked;
  if (copies) {
    const source = document.getElementById(copies);
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(source.textContent);
      control.textContent = "Copied";
    } else {
      getSelection().selectAllChildren(source); // browsers keep the clipboard from pages on plain HTTP
      control.textContent = "Selected: press Ctrl+C";
    }
  }
});

// Until now, the second half of a double click could have decided the next item. See app.css.
document.documentElement.classList.add("listening");

// After Back, such a form would show the choice that led away, beside the figures of the one before.
addEventListener("pageshow", () => {
  setTimeout(() => {
    for (const menu of document.querySelectorAll("form[data-applies] select")) {
      menu.selectedIndex = Math.max([...menu.options].findIndex((option) => option.defaultSelected), 0);
    }
  });
});

document.addEventListener("change", (event) => {
  if (event.target.matches("select")) event.target.closest("form[data-applies]")?.requestSubmit();
});
