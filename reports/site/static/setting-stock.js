/* global Page, Grid, Paint, Session, Numbers, PackingStock, PackingQuestion, PackingChanges, PackingText */
/* exported SettingStock */
"use strict";

/** A setter's fields for the sets, their shapes and the copies. `startDrawing` picks the tool for shapes. */
function SettingStock(session, startDrawing) {
  const { t, byId, html, on } = Page;
  const { limits, families } = Page.data("catalogue");
  const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const EVERY_SET = "";
  let builtFor = null;

  const stock = () => PackingChanges.stockOf(session.state.question);
  const isChosen = (setIndex) => [EVERY_SET, String(setIndex)].includes(byId("which-set").value);
  const shownKinds = () => stock()[Number(byId("which-set").value)];
  const copiesText = ({ least, most }) => PackingStock.rangeText(least, most);

  /** Gives the chosen sets these kinds of piece. */
  function change(kinds, keys = {}, state = session.state) {
    const changed = stock().map((own, setIndex) => (isChosen(setIndex) ? kinds : own));
    PackingChanges.commit(session, { ...PackingChanges.stocking(changed), ...keys }, { state });
  }

  const withKind = (index, fields) =>
    shownKinds().map((kind, own) => (own === index ? { ...kind, ...fields } : kind));

  /** {least, most} from `2`, `1-3`, `1-any`, `1+` or `any`; null after a complaint. */
  function copiesIn(field) {
    const endless = new RegExp(`any|${t("setting.any")}|∞`, "i");
    const text = field.value
      .replace(/[\s[\]]/g, "")
      .replace(endless, "∞")
      .replace(/^∞$/, "0-∞")
      .replace(/\+$/, "-∞");
    const [, from, to = from] = /^(\d+)(?:(?:[-–—,]|\.\.)(\d+|∞))?$/.exec(text) ?? [];
    const [least, most] = [Number(from), to === "∞" ? Infinity : Number(to)];
    const isValid = least <= most && least <= limits.cells;
    return complain(field, isValid ? "" : t("setting.bad_copies")) ? null : { least, most };
  }

  function complain(field, reason) {
    field.setAttribute("aria-invalid", reason !== "");
    byId("shapes-reason").textContent = reason;
    return reason !== "";
  }

  /** Pieces on the board keep their places under the new name. */
  function rename(index, field) {
    const typed = field.value.trim();
    const name = typed.length === 1 ? typed.toUpperCase() : typed;
    const isTaken = shownKinds().some(
      (kind, own) => own !== index && kind.name.toUpperCase() === name.toUpperCase(),
    );
    if (complain(field, PackingQuestion.isName(name) && !isTaken ? "" : t("setting.bad_name"))) return;
    const { question, pieces } = session.state;
    const before = shownKinds()[index].name;
    const renamed = (piece) =>
      piece.letter === before && isChosen(piece.setIndex) ? { ...piece, letter: name } : piece;
    const rekeyed = (mapping) =>
      mapping && { ...mapping, ...(Object.hasOwn(mapping, before) && { [name]: mapping[before] }) };
    const given = PackingStock.placementsOf(PackingStock.givenPieces(question).map(renamed));
    const keys = {
      given,
      distances: rekeyed(question.distances),
      piece_points: rekeyed(question.piece_points),
    };
    change(withKind(index, { name }), keys, { ...session.state, pieces: pieces.map(renamed) });
  }

  function card({ rows }, index, side) {
    const [name, copies] = ["name", "copies"].map((part) =>
      html("input", { class: part, autocomplete: "off", spellcheck: false }),
    );
    const remove = html("button", { type: "button", class: "remove" }, "×");
    name.addEventListener("change", () => rename(index, name));
    copies.addEventListener("change", () => {
      const range = copiesIn(copies);
      if (range) change(withKind(index, range));
    });
    remove.addEventListener("click", () => {
      change(shownKinds().filter((_, own) => own !== index));
      (byId("shapes").querySelectorAll(".remove")[index] ?? byId("family")).focus();
    });
    return html("li", {}, Paint.thumbnail(Grid.cellsOf(rows), side), name, copies, remove);
  }

  /** The cards outlive a change of names and copies, because Tab must find the next field still there. */
  function fillCards(kinds) {
    const shapes = JSON.stringify(kinds.map(({ rows }) => rows));
    const side = Math.max(3, ...kinds.flatMap(({ rows }) => [rows.length, rows[0].length]));
    if (shapes !== builtFor)
      byId("shapes").replaceChildren(...kinds.map((kind, index) => card(kind, index, side)));
    builtFor = shapes;
    byId("shapes").className = `given-${Number(byId("which-set").value)}`;
    for (const [index, kind] of kinds.entries()) {
      const [, name, copies, remove] = byId("shapes").children[index].children;
      Object.assign(name, { value: kind.name, ariaLabel: t("setting.name_of", kind) });
      Object.assign(copies, { value: copiesText(kind), ariaLabel: t("setting.copies_of", kind) });
      remove.title = remove.ariaLabel = t("setting.remove", kind);
      for (const field of [name, copies]) complain(field, "");
    }
  }

  function fillSets({ sets }) {
    const count = stock().length;
    const options = stock().map((_, setIndex) => new Option(t(`editor.set_${setIndex}`), setIndex));
    const chosen = byId("which-set").value;
    if (!Array.isArray(sets)) options.unshift(new Option(t("setting.every_set"), EVERY_SET));
    byId("sets").value = count;
    byId("which-set").replaceChildren(...options);
    byId("which-set").value =
      count > 1 && options.some(({ value }) => value === chosen) ? chosen : options[0].value;
    byId("which-set").parentElement.hidden = count === 1;
  }

  function fill(question) {
    fillSets(question);
    const kinds = shownKinds();
    const amounts = new Set(kinds.map(copiesText));
    const family = PackingText.familyOf(Object.fromEntries(kinds.map(({ name, rows }) => [name, rows])));
    byId("family").value = family ?? (kinds.length ? "own" : "");
    Numbers.write("copies", amounts.size === 1 ? [...amounts][0] : "");
    fillCards(kinds);
  }

  /** A new piece has as many copies as each of the others, if they agree. */
  function newKind(name, rows) {
    const kinds = shownKinds();
    const { least, most } = new Set(kinds.map(copiesText)).size === 1 ? kinds[0] : { least: 1, most: 1 };
    return { name, rows, least, most };
  }

  function add(cells) {
    const taken = new Set(shownKinds().map(({ name }) => name.toUpperCase()));
    const numbered = Array.from({ length: limits.shapes }, (_, index) => `S${index + 1}`);
    const name = [...LETTERS, ...numbered].find((own) => !taken.has(own));
    const kind = newKind(name, Grid.rowsOf(Grid.box(cells), [["X", cells]]));
    if (cells.length <= limits.piece) change([...shownKinds(), kind]);
    else Session.say("warning refused", t("setting.large_shape", { most: limits.piece }));
  }

  on("family", "change", ({ target: { value: family } }) => {
    const turns = family.startsWith("one-sided")
      ? { turns: "rotate", merge_reflections: true }
      : { merge_reflections: undefined };
    change(
      Object.entries(families[family] ?? {}).map(([name, rows]) => newKind(name, rows)),
      turns,
    );
    if (!family) startDrawing();
  });
  on("copies", "change", ({ target }) => {
    const range = copiesIn(target);
    if (range) change(shownKinds().map((kind) => ({ ...kind, ...range })));
  });
  on("sets", "change", ({ target }) => {
    const sets = Array.from({ length: target.value }, (_, setIndex) => stock()[setIndex] ?? stock()[0]);
    PackingChanges.commit(session, PackingChanges.stocking(sets));
  });
  on("which-set", "change", () => fill(session.state.question));

  return { fill, add };
}
