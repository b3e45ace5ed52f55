/** The start page: each scenario's picture is drawn as it comes into view. */

import { all, attempt, get } from "/static/common.js";
import { drawPicture } from "/static/table/picture.js";

const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    const holder = /** @type {HTMLElement} */ (target);
    watcher.unobserve(holder);
    attempt(async () => drawPicture(holder, await get(`/ui/scenarios/${holder.dataset.picture}/picture`), true), holder);
  }
});
for (const holder of all("[data-picture]")) watcher.observe(holder);
