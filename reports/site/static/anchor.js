"use strict";

/** A change of language stays at the same place on the page. The editor and the game keep their own state. */
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => {
    if (!link.hash.includes("=")) link.hash = location.hash;
  });
}
