/** The page for a friend's replay: trade the secret in its link for the right to watch. */

import { attempt, one, send } from "/static/common.js";

const door = one("#door");

async function claim() {
  await send(`/ui/games/${door.dataset.game}/claim`, { key: location.hash.slice(1) });
  location.replace(location.pathname + location.search);
}

const knock = () => location.hash && attempt(claim, door);
addEventListener("hashchange", knock);
knock();
