/* global Page */
/* exported Forms */
"use strict";

/** Tests for the values of a question, and a reader that refuses every key and value that is not named. */
const Forms = (() => {
  const { limits, not_rules: notRules } = Page.data("catalogue");

  const oneOf =
    (...choices) =>
    (value) =>
      choices.includes(value);
  const either =
    (...tests) =>
    (value) =>
      tests.some((test) => test(value));
  const listOf =
    (test, most = Infinity) =>
    (value) =>
      Array.isArray(value) && value.length <= most && value.every((entry) => test(entry));
  const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const mapOf = (isKey, test) => (value) =>
    isMapping(value) && Object.entries(value).every(([key, entry]) => isKey(key) && test(entry));

  /** A mapping with all the `required` keys, and no others but the `optional` ones. */
  const recordOf =
    (required, optional = {}) =>
    (value) => {
      const tests = { ...required, ...optional };
      const isExpected = ([key, entry]) => Object.hasOwn(tests, key) && tests[key](entry);
      const isWhole = () => Object.keys(required).every((key) => Object.hasOwn(value, key));
      return isMapping(value) && isWhole() && Object.entries(value).every(isExpected);
    };

  const isAmount = (value) => Number.isInteger(value) && value >= 0;
  const isPair = (pair) => listOf(isAmount)(pair) && pair.length === 2;

  /** Rows of one length, each of which matches the pattern. */
  const pictureOf = (pattern) => (rows) => {
    const isRow = (row) => typeof row === "string" && pattern.test(row) && row.length === rows[0].length;
    return listOf(isRow, limits.side)(rows) && rows.length > 0 && rows[0].length <= limits.side;
  };

  const isLanguage = (code) => /^[a-z]{2}$/.test(code);
  const isString = (value) => typeof value === "string";
  const isText = either(isString, mapOf(isLanguage, isString));

  /** What is kept with a question of either puzzle, though it is no rule. */
  const BESIDE_THE_RULES = { stop_after: isAmount, title: isText, text: isText, language: isLanguage };

  /** The question in an instance's keys, in the order of `forms`. Settings are left out. */
  function read(forms, keys) {
    const tests = { ...forms, ...BESIDE_THE_RULES };
    for (const [key, value] of Object.entries(keys).filter(([, value]) => value !== undefined)) {
      const isKnown = Object.hasOwn(tests, key);
      if (!isKnown && !notRules.includes(key)) Page.refuse("play.unknown_key", { key: key.slice(0, 40) });
      if (isKnown && !tests[key](value)) Page.refuse("play.unknown_value", { key });
    }
    const present = Object.keys(tests).filter((key) => keys[key] !== undefined);
    return Object.fromEntries(present.map((key) => [key, keys[key]]));
  }

  /** The keys that a link's field `rules` holds. */
  function rulesIn(fields) {
    let rules = null;
    try {
      rules = JSON.parse(fields.get("rules") ?? "{}");
    } catch {
      // It is refused below.
    }
    return isMapping(rules) ? rules : Page.refuse("play.damaged");
  }

  /** That field for a question: the keys in which it differs from the usual one. */
  function rulesField(question, usual) {
    const differs = ([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key]);
    const rules = Object.entries(question).filter(differs);
    return rules.length ? { rules: JSON.stringify(Object.fromEntries(rules)) } : {};
  }

  /** A title or a text. Where there is no translation, the first version stands in. */
  function inPageLanguage(text = "") {
    return isString(text) ? text : (text[document.documentElement.lang] ?? Object.values(text)[0] ?? "");
  }

  return {
    ...{ oneOf, either, listOf, mapOf, recordOf, pictureOf, isMapping, isAmount, isPair },
    ...{ read, rulesIn, rulesField, inPageLanguage },
  };
})();
