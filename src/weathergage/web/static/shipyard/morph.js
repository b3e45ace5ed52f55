/** Brings the page up to date in place, so that the focus, what is being typed and what is unfolded all stay. */

import { html } from "/static/common.js";

/** Each top element of the HTML fills the page's element with its id. @param {string} text */
export function update(text) {
  const template = /** @type {HTMLTemplateElement} */ (html("template"));
  template.innerHTML = text;
  for (const part of [...template.content.children]) {
    const present = document.getElementById(part.id);
    if (present) morphChildren(present, part);
  }
}

/** @param {Element} present @param {Element} fresh */
function morphChildren(present, fresh) {
  const olds = [...present.childNodes];
  const news = [...fresh.childNodes];
  news.forEach((node, index) => {
    const old = olds[index];
    if (!old) present.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) morph(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  for (const old of olds.slice(news.length)) old.remove();
}

/** @param {Element} present @param {Element} fresh */
function morph(present, fresh) {
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  for (const name of new Set([...present.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const wanted = fresh.getAttribute(name);
    if (name === "open" || wanted === present.getAttribute(name)) continue;
    if (wanted === null) present.removeAttribute(name);
    else present.setAttribute(name, wanted);
  }
  morphChildren(present, fresh);
  if (!present.matches("input, select, textarea")) return;
  const field = /** @type {HTMLInputElement} */ (present);
  const isTyping = field === document.activeElement && !field.matches("select");
  if (field.type === "checkbox") field.checked = checked;
  else if (!isTyping && field.closest("[data-path], [data-muster]")) field.value = value;
}
