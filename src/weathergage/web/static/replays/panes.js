/** What the page shows of a position, beside the chart: the score, the timeline, the log and the cards. */

import { all, one } from "/static/common.js";

/** @import { Reel } from "./reel.js" */

const viewer = one("#viewer");
const log = one("#log");
const logPane = one(".pane-log");
const shipsPane = one(".pane-ships");
export const slider = /** @type {HTMLInputElement} */ (one("#step"));
const berths = all("[data-berth]").sort((one, other) => Number(one.dataset.berth) - Number(other.dataset.berth));
export const openingCards = berths.map((berth) => berth.innerHTML);
let shownCards = openingCards;
/** The log holds the whole of so many steps. */
let logged = 0;

/** @param {string} name */
export function showTab(name) {
  viewer.dataset.tab = name;
  for (const tab of all(".tabs [data-tab]")) tab.ariaCurrent = tab.dataset.tab === name ? "true" : null;
  logPane.scrollTop = logPane.scrollHeight;
}

/** Mark one model's card, and bring it into view. @param {number} model NaN for none */
export function markCard(model) {
  berths.forEach((berth, at) => berth.classList.toggle("followed", at === model));
  if (berths[model]) shipsPane.scrollTop = berths[model].offsetTop - 8;
}

/** A line of the step that is being played. @param {string} markup */
export function addLine(markup) {
  log.insertAdjacentHTML("beforeend", markup);
  highlight(logged);
}

/** @param {number} step counted from 0 */
function highlight(step) {
  for (const line of all(".now", log)) line.classList.remove("now");
  for (const line of all(`[data-step="${step}"]`, log)) line.classList.add("now");
  logPane.scrollTop = logPane.scrollHeight;
}

/** @param {Reel} reel @param {number} at */
export function showPosition(reel, at) {
  const { turn, scores, side, cards, over } = reel.stills[at];
  viewer.dataset.at = slider.value = String(at);
  slider.ariaValueText = turn ? `Turn ${turn}, step ${at} of ${reel.length}` : "The set-up";
  slider.style.setProperty("--played", String(at / (reel.length || 1)));
  one("#counter").textContent = `Step ${at} of ${reel.length}`;
  one("#turn").textContent = String(turn || "–");
  all("[data-score]").forEach((points, each) => (points.textContent = String(scores[each])));
  all(".score-side").forEach((holder, each) => holder.classList.toggle("acting", each === side));
  one("#branch").toggleAttribute("disabled", over);
  showLog(reel, at);
  showCards(cards);
}

/** Have a screen reader say what the step shown did. */
export function announce() {
  one("#spoken").textContent = all(".now", log).map((line) => line.textContent).join(" ");
}

/** @param {Reel} reel @param {number} at */
function showLog(reel, at) {
  const kept = Math.min(logged, at);
  while (Number(log.lastElementChild?.getAttribute("data-step") ?? -1) >= kept) log.lastElementChild?.remove();
  log.insertAdjacentHTML("beforeend", reel.stills.slice(kept + 1, at + 1).flatMap((still) => still.lines).join(""));
  logged = at;
  highlight(at - 1);
}

/** @param {string[]} cards */
function showCards(cards) {
  berths.forEach((berth, model) => {
    if (cards[model] === shownCards[model]) return;
    const open = Boolean(berth.querySelector("details[open]"));
    berth.innerHTML = cards[model];
    berth.querySelector("details")?.toggleAttribute("open", open);
  });
  shownCards = cards;
}
