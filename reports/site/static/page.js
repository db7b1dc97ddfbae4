/* exported Page */
"use strict";

/** What every script needs from its page: the words, the embedded data, and new elements. */
const Page = (() => {
  const byId = (id) => document.getElementById(id);
  const data = (id) => JSON.parse(byId(id).textContent);
  const words = data("words");

  function t(key, values = {}) {
    return words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  const number = (value) => value.toLocaleString(document.documentElement.lang);

  /** Strings among the children become text nodes, so nobody's text is ever read as markup. */
  function filled(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    for (const child of children.flat()) element.append(child);
    return element;
  }

  const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

  const svg = (tag, attributes, ...children) =>
    filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  const on = (id, type, listener) => byId(id).addEventListener(type, listener);

  /** What a script throws when it will not do something. The message is for the reader. */
  class Refusal extends Error {}

  function refuse(key, values) {
    throw new Refusal(t(key, values));
  }

  /** Remembers what `compute` gives for each object, which must therefore never change. */
  function once(compute) {
    const known = new WeakMap();
    return (object) => (known.has(object) ? known : known.set(object, compute(object))).get(object);
  }

  return { byId, data, t, number, html, svg, on, Refusal, refuse, once };
})();
