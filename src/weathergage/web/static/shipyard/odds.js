/** The odds page. The address keeps the question, so that it can be reloaded or shared. */

import { attempt, one } from "/static/common.js";
import { Draft } from "./draft.js";
import { update } from "./morph.js";

const question = new Draft("/ui/odds");
const answer = one("#answer");
let asking = false;

try {
  const { a = {}, b } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  question.state.data = { a: { ...a }, b: b && { ...b } };
} catch {
  // The address holds no question.
}

/** One request at a time, since each may be slow; then again if the question has changed. */
async function ask() {
  const asked = JSON.stringify(question.state);
  history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(question.state.data))}`);
  answer.ariaBusy = "true";
  if (asking) return;
  asking = true;
  await attempt(async () => update((await question.post("answer")).html), one("#refusal"));
  asking = false;
  if (asked === JSON.stringify(question.state)) answer.ariaBusy = "false";
  else ask();
}

question.addEventListener("shown", ask);
