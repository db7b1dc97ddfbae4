/* global Page, Numbers */
/* exported Server */
"use strict";

/** The only script that uses the network, and only on a page that `gridproof edit` serves. */
const Server = (() => {
  const { Refusal, refuse } = Page;
  const { server } = Page.data("catalogue");
  const FIELDS = {
    time_limit: { least: 0.1, most: 31_536_000, isWhole: false },
    beam_width: { least: 1, most: 1e9, isOptional: true },
  };

  /** The instance with the settings for a run. It refuses if a field on the page is wrong. */
  function withSettings(instance) {
    const typed = Object.keys(FIELDS)
      .filter(Page.byId)
      .map((id) => [id, Numbers.read(id, FIELDS[id])]);
    const wrong = document.querySelector("[aria-invalid=true]");
    wrong?.focus();
    if (wrong) refuse("solver.mend_numbers");
    return { ...instance, ...server.settings, ...Object.fromEntries(typed) };
  }

  async function post(path, body) {
    const response = await fetch(path, { method: "POST", body }).catch(() => refuse("solver.no_server"));
    if (!response.ok) throw new Refusal(await response.text());
    return response;
  }

  async function fileOf(path, instance) {
    return (await post(path, JSON.stringify({ instance: withSettings(instance) }))).blob();
  }

  /** The keys of an instance file, as a result would store them. */
  const keysIn = async (file) => (await post("/keys", file)).json();

  /** Starts a solve, and returns the function that stops it. Closing the page stops it too. */
  function solve({ instance, start, clues }, onMessage, onEnd) {
    const request = JSON.stringify({ instance: withSettings(instance), start, clues });
    const socket = new WebSocket(`ws://${location.host}/solve`);
    socket.addEventListener("open", () => socket.send(request));
    socket.addEventListener("message", ({ data }) => onMessage(JSON.parse(data)));
    socket.addEventListener("close", onEnd);
    return () => (socket.readyState === WebSocket.OPEN ? socket.send("stop") : socket.close());
  }

  for (const id of Object.keys(FIELDS).filter(Page.byId)) {
    Page.on(id, "change", () => Numbers.read(id, FIELDS[id]));
  }

  return { isThere: Boolean(server), withSettings, fileOf, keysIn, solve };
})();
