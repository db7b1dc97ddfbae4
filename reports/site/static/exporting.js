/* global Page, Server */
/* exported Exporting */
"use strict";

/**
 * The position as an instance, to copy or to save. A puzzle gives:
 *
 *   objectives(state)           [value, label] pairs for the instance, the first being the default
 *   instance(state, objective)  the instance's keys, or null if the state makes none
 */
const Exporting = (() => {
  const { t, byId, on } = Page;
  const FILE_NAME = "my-puzzle";
  const isPicture = (value) => Array.isArray(value) && value.every((row) => /^[A-Za-z.]+$/.test(row ?? ""));

  /** For the published site, which has no server to write it. JSON is YAML too, and keeps text as text. */
  function yamlLines(instance) {
    return Object.entries(instance).flatMap(([key, value]) => {
      if (isPicture(value)) return [`${key}: |`, ...value.map((row) => `  ${row}`)];
      if (typeof value === "string" && /^[\w-]+$/.test(value)) return [`${key}: ${value}`];
      if (typeof value !== "object" || Array.isArray(value)) return [`${key}: ${JSON.stringify(value)}`];
      return [
        `${key}:`,
        ...Object.entries(value).map((pair) => `  ${pair.map((part) => JSON.stringify(part)).join(": ")}`),
      ];
    });
  }

  const textOf = (lines) => lines.map((line) => `${line}\n`).join("");

  function download(text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
    Page.html("a", { href, download: `${FILE_NAME}.yaml` }).click();
    URL.revokeObjectURL(href);
  }

  async function save(instance) {
    try {
      download(Server.isThere ? await Server.yamlOf(instance) : textOf(yamlLines(instance)));
      byId("export-status").textContent = "";
    } catch (error) {
      byId("export-status").textContent = t("play.not_saved", { cause: error.message });
    }
  }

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

  function offer(objectives, chosen) {
    const options = objectives.map(([value, label]) => new Option(label, value, false, value === chosen));
    byId("objective").replaceChildren(...options);
  }

  function write(instance) {
    let lines = instance ? yamlLines(instance) : [];
    if (instance && byId("form").value === "entry") {
      lines = [`  ${FILE_NAME}:`, ...lines.map((line) => `    ${line}`)];
    }
    byId("instance").value = textOf(lines);
    for (const button of document.querySelectorAll("#save, [data-copies=instance]"))
      button.disabled = !instance;
    for (const status of document.querySelectorAll(".actions [role=status]")) status.textContent = "";
  }

  function attach(session, puzzle) {
    const instance = () => puzzle.instance(session.state, byId("objective").value);
    session.addEventListener("change", ({ detail }) => {
      offer(puzzle.objectives(session.state), detail.isNew ? null : byId("objective").value);
      write(instance());
    });
    for (const id of ["objective", "form"]) on(id, "change", () => write(instance()));
    on("save", "click", () => save(instance()));
    for (const button of document.querySelectorAll("[data-copies]")) {
      button.addEventListener("click", () => copy(button));
    }
  }

  return { attach };
})();
