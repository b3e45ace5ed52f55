/** The page for a battle that this browser has no right to yet. */

import { attempt, one } from "/static/common.js";
import { claimLink } from "./links.js";

const door = one("#door");
const knock = () => location.hash && attempt(() => claimLink(door.dataset.game ?? ""), door);
addEventListener("hashchange", knock);
knock();
