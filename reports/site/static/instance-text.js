/* global Page, Forms */
/* exported InstanceText */
"use strict";

/**
 * Instance files. It writes a plain part of YAML, with JSON wherever a value could be misread. For a published
 * site, which has no server to ask, it reads that part, and refuses the rest.
 */
const InstanceText = (() => {
  const PICTURE_KEYS = ["board", "given", "cover", "keep_empty", "seed", "final"];
  const WORD = /^[a-z\d]+(-[a-z]+)*$/;
  const PLAIN_TEXT = /^[\p{L}\p{N}.][^:#]*$/u;
  const json = JSON.stringify;

  function linesOf(instance) {
    return Object.entries(instance).flatMap(([key, value]) => {
      const isList = Array.isArray(value);
      const nested = (lines) => [`${key}:`, ...lines.map((line) => `  ${line}`)];
      if (isList && typeof value[0] === "string") return [`${key}: |`, ...value.map((row) => `  ${row}`)];
      if (isList && typeof value[0] === "object" && value[0])
        return nested(value.map((one) => `- ${json(one)}`));
      if (Forms.isMapping(value))
        return nested(Object.entries(value).map((pair) => pair.map((part) => json(part)).join(": ")));
      const isWord = typeof value === "string" && WORD.test(value) && !["title", "text"].includes(key);
      return [`${key}: ${isWord ? value : json(value)}`];
    });
  }

  /** With a `name`, as an entry for a config. */
  function write(instance, name) {
    const lines = name
      ? [`  ${name}:`, ...linesOf(instance).map((line) => `    ${line}`)]
      : linesOf(instance);
    return lines.map((line) => `${line}\n`).join("");
  }

  const unreadable = () => Page.refuse("play.not_own_instance");

  function scalarIn(text) {
    try {
      return JSON.parse(text);
    } catch {
      return PLAIN_TEXT.test(text) ? text : unreadable();
    }
  }

  function blockIn(written, lines) {
    if (written === "|") return lines.map((line) => line.trim()).join("\n");
    if (written || !lines.length) return lines.length ? unreadable() : scalarIn(written);
    const entries = lines.map((line) => /^\s*- (.+)$/.exec(line)?.[1]);
    return entries.every(Boolean) ? entries.map(scalarIn) : mappingIn(lines);
  }

  /** Each key takes the lines after it that are indented further, or that begin a list's entry. */
  function mappingIn(lines) {
    const indent = lines[0].search(/\S/);
    const blocks = [];
    for (const line of lines) {
      const isKey = line.search(/\S/) <= indent && !line.trimStart().startsWith("- ");
      if (isKey)
        blocks.push({
          head: /^\s*"?([\p{L}\p{N}_-]+)"?:(?: +(.*))?$/u.exec(line) ?? unreadable(),
          lines: [],
        });
      else (blocks.at(-1) ?? unreadable()).lines.push(line);
    }
    const mapping = Object.fromEntries(blocks.map(({ head, lines }) => [head[1], blockIn(head[2], lines)]));
    return Object.keys(mapping).length === blocks.length ? mapping : unreadable();
  }

  /** The keys, with each picture as a list of rows. */
  function read(text) {
    const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
    const mapping = mappingIn(lines.filter((line) => line && !line.startsWith("#") && line !== "---"));
    const keys = Object.keys(mapping).length === 1 ? Object.values(mapping)[0] : mapping;
    if (!keys.puzzle) unreadable();
    for (const key of PICTURE_KEYS) {
      if (typeof keys[key] === "string" && !/^(all|\d+x\d+)$/.test(keys[key]))
        keys[key] = keys[key].split(/[\n/]/);
    }
    return keys;
  }

  return { write, read };
})();
