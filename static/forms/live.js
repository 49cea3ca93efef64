// A form that posts as one types. With data-saves the server stores it, and with data-previews it only answers.
// Either names the element that shows the answer.

import { keptOf, note } from "./kept.js";
import { element, hush, sayWhy } from "./notices.js";
import { post, postInParting, swap } from "./server.js";

export const AS_TYPED = { headers: { "HX-Request": "true" } };
const PAUSE_MS = 300;
const RETRY_MS = 2000;
const WORDS = { pending: "Saving…", saved: "Saved", failed: "Not saved" };

export class Live {
  state = "saved";
  #unsent = false;
  #held = false;
  #timer;
  #flight = Promise.resolve();

  constructor(form) {
    this.form = form;
    this.saves = "saves" in form.dataset;
    this.url = form.dataset.savesTo ?? form.getAttribute("action") ?? location.href;
  }

  get target() {
    return document.querySelector(this.form.dataset.saves ?? this.form.dataset.previews);
  }

  changed() {
    this.#unsent = true;
    this.#become(this.state === "failed" || this.#held ? "failed" : "pending");
    this.#later(PAUSE_MS);
  }

  // Resolves once the server has answered about what is typed now.
  flush() {
    clearTimeout(this.#timer);
    this.#flight = this.#flight.then(() => this.#unsent && !this.#held && this.#send());
    return this.#flight;
  }

  // While the form is sent as a whole, which makes a save needless.
  hold() {
    this.#held = true;
  }

  // After a refusal, the answer on screen may be outdated too.
  resume({ askAgain }) {
    this.#held = false;
    if (this.#unsent || (askAgain && this.saves)) this.changed();
  }

  part() {
    if (this.saves && this.#unsent && !this.#held) postInParting(this.url, new FormData(this.form), AS_TYPED);
  }

  #later(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), ms);
  }

  async #send() {
    this.#unsent = false;
    const answer = await post(this.url, new FormData(this.form), { ...AS_TYPED, seconds: this.saves ? 20 : 120 });
    if (answer.goTo) return this.form.dispatchEvent(new CustomEvent("form:leave", { bubbles: true, detail: answer.goTo }));
    if (answer.html === undefined) return this.#failed(answer);
    hush("live", "connection");
    if (this.#unsent) return; // an answer about an earlier text would mark the wrong words
    const saved = answer.status === 200;
    if (saved && this.saves && keptOf(this.form).fields) note(this.form, { fields: undefined, typed: undefined });
    this.#become(saved ? "saved" : "failed");
    await swap(this.target, answer.html);
    if (!saved) this.target.scrollIntoView({ block: "nearest" });
    this.form.dispatchEvent(new Event("form:answered"));
  }

  #failed(answer) {
    this.#unsent = true;
    this.#become("failed");
    this.target.replaceChildren(element("p", { className: "notice warning" }, "Not checked."));
    const passing = answer.unknown || answer.signedOut;
    const outcome = this.saves ? "Not saved yet: what you typed stays here, and is saved as soon as it can be." : "";
    sayWhy("live", answer, passing ? outcome : this.saves ? "Not saved." : "");
    if (passing) this.#later(RETRY_MS);
  }

  #become(state) {
    this.state = state;
    this.target.ariaBusy = state === "pending";
    this.target.inert = state === "pending" && !this.saves; // its button is about what was there before
    if (this.saves) document.getElementById("saving").textContent = WORDS[state];
  }
}
