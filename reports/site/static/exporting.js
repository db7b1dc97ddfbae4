/* global Page, Server, InstanceText */
/* exported Exporting */
"use strict";

/**
 * What leaves the page: the instance, its sheet, the answer and the link. A puzzle gives:
 *
 *   instance(state)    the instance's keys, or null if the state makes none
 *   answerText(state)  the position as `gridproof verify` reads it
 */
const Exporting = (() => {
  const { t, byId, on } = Page;
  const FILE_NAME = "my-puzzle";

  async function download(extension, makeFile) {
    try {
      byId("export-status").textContent = t("play.preparing");
      const href = URL.createObjectURL(await makeFile());
      Page.html("a", { href, download: `${FILE_NAME}.${extension}` }).click();
      URL.revokeObjectURL(href);
      byId("export-status").textContent = "";
    } catch (error) {
      byId("export-status").textContent = t("play.not_saved", { cause: error.message });
    }
  }

  function yamlFile(instance) {
    const keys = Object.entries(Server.isThere ? Server.withSettings(instance) : instance);
    const text = InstanceText.write(Object.fromEntries(keys.filter(([, value]) => value !== null)));
    return new Blob([text], { type: "application/yaml" });
  }

  const sheetFile = (instance) =>
    Server.fileOf("/sheet", { ...instance, language: document.documentElement.lang });

  async function copy(button) {
    const field = byId(button.dataset.copies);
    const status = button.parentElement.querySelector("[role=status]");
    try {
      await navigator.clipboard.writeText(field.value);
      status.textContent = t("play.copied");
    } catch {
      field.select();
      status.textContent = t("play.selected");
    }
  }

  function write(instance) {
    const name = byId("form").value === "entry" && FILE_NAME;
    byId("instance").value = instance ? InstanceText.write(instance, name) : "";
    for (const button of document.querySelectorAll("#save, #sheet, [data-copies=instance]"))
      button.disabled = !instance;
    for (const status of document.querySelectorAll(".actions [role=status]")) status.textContent = "";
  }

  function attach(session, puzzle) {
    const instance = () => puzzle.instance(session.state);
    session.addEventListener("change", () => write(instance()));
    on("form", "change", () => write(instance()));
    on("save", "click", () => download("yaml", () => yamlFile(instance())));
    byId("sheet")?.addEventListener("click", () => download("pdf", () => sheetFile(instance())));
    on("hand-in", "click", () => (byId("pasted").value = puzzle.answerText(session.state)));
    for (const button of document.querySelectorAll("[data-copies]")) {
      button.addEventListener("click", () => copy(button));
    }
  }

  return { attach };
})();
