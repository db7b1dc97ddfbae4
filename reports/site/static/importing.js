/* global Page */
/* exported Importing */
"use strict";

/**
 * Opens pasted text or a result file. A puzzle turns either into the fields of a link, so that it is checked
 * as any link is. Both functions throw an Error with words for the reader if they cannot:
 *
 *   fromResult(result, state)  a result or a record, as JSON gives it
 *   fromText(text, state)      anything else
 */
const Importing = (() => {
  const { t, byId, on } = Page;
  const { limits } = Page.data("catalogue");

  /** Unlike `blob.text()`, a FileReader heeds the mark at the start of a UTF-16 file. */
  function textOf(blob) {
    if (blob.size > limits.bytes) throw new Error(t("play.too_large"));
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.addEventListener("load", () => resolve(reader.result));
      reader.addEventListener("error", () => reject(reader.error));
      reader.readAsText(blob);
    });
  }

  function fieldsIn(text, puzzle, state) {
    if (!text.trimStart().startsWith("{")) return puzzle.fromText(text, state);
    try {
      return puzzle.fromResult(JSON.parse(text), state);
    } catch (error) {
      const isDamaged = error instanceof SyntaxError || error instanceof TypeError;
      throw isDamaged ? new Error(t("play.not_a_result")) : error;
    }
  }

  function attach(session, puzzle) {
    async function open(read) {
      try {
        const fields = fieldsIn(await read(), puzzle, session.state);
        if (!puzzle.fromLink(new URLSearchParams(fields))) throw new Error(t("play.does_not_fit"));
        session.open(fields);
        byId("import-reason").textContent = "";
        byId("board").scrollIntoView({ block: "center" });
      } catch (error) {
        byId("import-reason").textContent = error.message;
      }
    }

    on("open-pasted", "click", () => open(() => byId("pasted").value));
    on("open-file", "click", () => byId("file").click());
    on("file", "change", async ({ target }) => {
      if (target.files.length) await open(() => textOf(target.files[0]));
      target.value = "";
    });
  }

  return { attach };
})();
