// Keeps the toasts and the queue's list up to date, without moving what a person is about to click.

import { hush, OUT_OF_TOUCH, say } from "./forms/notices.js";
import { busy } from "./forms/sending.js";
import { get, swap } from "./forms/server.js";

const NEWS_MS = 1500;
const LIST_MS = 3000;

const news = document.getElementById("news");
const title = document.title;
let heldBack; // the list's rows as the server has them, while they cannot be shown

async function repeat(ms, step) {
  try {
    await step();
  } finally {
    setTimeout(repeat, ms, ms, step);
  }
}

// Also in a hidden tab, whose title then says that someone waits. What goes wrong is for others to say.
async function updateNews() {
  const { html } = await get(news.dataset.url);
  if (html === undefined || busy()) return;
  await swap(news, `<div hidden></div>${html}`);
  document.title = news.querySelector(".urgent") ? `A caller is waiting · ${title}` : title;
}

async function updateList() {
  if (document.hidden) return;
  const { html, goTo } = await get(location.href);
  if (busy()) return;
  if (goTo) return location.assign(goTo);
  if (html === undefined) return say("connection", OUT_OF_TOUCH, { tone: "warning" });
  hush("connection");
  const fresh = new DOMParser().parseFromString(html, "text/html");
  await swap(document.getElementById("counts"), fresh.getElementById("counts").innerHTML);
  heldBack = fresh.getElementById("list");
  await showList();
}

async function showList({ atAnyCost = false } = {}) {
  if (!heldBack) return;
  const list = document.getElementById("list");
  const fresh = heldBack;
  const mustWait = !atAnyCost && (list.querySelector("[name=item]:checked") || wouldMoveThePointed(list, fresh));
  document.getElementById("changed").hidden = !mustWait || idsIn(list).join() === idsIn(fresh).join();
  if (mustWait) return;
  heldBack = undefined;
  await swap(list, fresh.innerHTML);
}

// What is under the pointer stays if all the rows down to it do. Rows keep their height.
function wouldMoveThePointed(list, fresh) {
  const rows = [...list.querySelectorAll("tbody tr")];
  if (!rows.length || !list.matches(":hover")) return false;
  const pointed = rows.findIndex((row) => row.matches(":hover"));
  const kept = pointed < 0 ? undefined : pointed + 1;
  return idsIn(list).slice(0, kept).join() !== idsIn(fresh).slice(0, kept).join();
}

const idsIn = (list) => [...list.querySelectorAll("tbody tr")].map((row) => row.id);

repeat(NEWS_MS, updateNews);
if (document.getElementById("list")) {
  setTimeout(repeat, LIST_MS, LIST_MS, updateList);
  document.getElementById("list").addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && setTimeout(showList, 100));
  document.getElementById("changed").addEventListener("click", () => showList({ atAnyCost: true }));
}
