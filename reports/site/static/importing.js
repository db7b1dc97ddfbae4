/* global Page, Server, InstanceText */
/* exported Importing */
"use strict";

/**
 * Opens pasted text or a file. A puzzle turns either into a state, or refuses:
 *
 *   kind                             the value of the key `puzzle` that it takes
 *   fromStored(keys, stored, state)  an instance's keys, and a result or a record that may hold an answer; with
 *                                    no keys, the answer is for the question on the page
 *   fromText(text, state)            anything else
 */
const Importing = (() => {
  const { t, byId, on, refuse } = Page;
  const { limits } = Page.data("catalogue");
  const NAMES_A_PUZZLE = /\bpuzzle["']?\s*:\s*["']?(packing|crosses|growth)/i;

  /** Unlike `blob.text()`, a FileReader heeds the mark at the start of a UTF-16 file. */
  function textOf(blob) {
    if (blob.size > limits.bytes) refuse("play.too_large");
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.addEventListener("load", () => resolve(reader.result));
      reader.addEventListener("error", () => reject(reader.error));
      reader.readAsText(blob);
    });
  }

  /** Null for text that is not in JSON. An instance may be, or may only begin with a brace. */
  function storedIn(text) {
    try {
      return text.trimStart().startsWith("{") ? JSON.parse(text) : null;
    } catch {
      return NAMES_A_PUZZLE.test(text) && !text.includes('"format"') ? null : refuse("play.not_a_result");
    }
  }

  async function stateIn(blob, puzzle, state) {
    const text = await textOf(blob);
    const stored = storedIn(text);
    let keys = stored?.instance ?? stored?.question;
    if (!keys && NAMES_A_PUZZLE.test(text)) {
      keys = Server.isThere ? await Server.keysIn(blob) : (stored ?? InstanceText.read(text));
    }
    if (keys && keys.puzzle !== puzzle.kind) refuse(`play.not_${puzzle.kind}`);
    return (keys ?? stored) ? puzzle.fromStored(keys, stored ?? {}, state) : puzzle.fromText(text, state);
  }

  function attach(session, puzzle) {
    /** The state goes by way of its link, so that it is checked as any link is. */
    async function open(blob) {
      try {
        const state = session.stateIn(puzzle.toLink(await stateIn(blob, puzzle, session.state)));
        session.commit(state, { isNew: true });
        byId("bad-link").hidden = true;
        byId("import-reason").textContent = "";
        byId("board").scrollIntoView({ block: "center" });
      } catch (error) {
        byId("import-reason").textContent =
          error instanceof TypeError ? t("play.not_a_result") : error.message;
      }
    }

    on("open-pasted", "click", () => open(new Blob([byId("pasted").value])));
    on("open-file", "click", () => byId("file").click());
    on("file", "change", async ({ target }) => {
      if (target.files.length) await open(target.files[0]);
      target.value = "";
    });
  }

  return { attach };
})();
