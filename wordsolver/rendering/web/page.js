// @ts-nocheck
// The saved page: shows one puzzle at a time in the viewer.

import { Viewer } from "./viewer.js";

const main = document.querySelector("main");
const puzzles = [main.firstElementChild.cloneNode(true)].concat(
  [...document.querySelectorAll("template")].map((template) => template.content.firstElementChild),
);
const choice = document.getElementById("puzzle");

// The address keeps the choice to hide the answers, so that a reload gives nothing away.
const wantsHiding = () => location.hash === "#hidden";
const onHide = (isHiding) => location.replace(isHiding ? "#hidden" : "#");

let viewer = new Viewer(main.firstElementChild, { isHiding: wantsHiding(), onHide });
window.addEventListener("hashchange", () => viewer.setHiding(wantsHiding()));

function turnTo(number) {
  if (!puzzles[number]) return;
  choice.selectedIndex = number;
  viewer.close();
  main.replaceChildren(puzzles[number].cloneNode(true));
  viewer = new Viewer(main.firstElementChild, { isHiding: wantsHiding(), onHide });
}

if (choice) {
  choice.addEventListener("change", () => turnTo(choice.selectedIndex));
  document.getElementById("previous").addEventListener("click", () => turnTo(choice.selectedIndex - 1));
  document.getElementById("next").addEventListener("click", () => turnTo(choice.selectedIndex + 1));

  // A printer gets the whole book.
  window.addEventListener("beforeprint", () => {
    const copies = puzzles.map((puzzle) => Viewer.prepare(puzzle.cloneNode(true), wantsHiding()));
    viewer.root.before(...copies.slice(0, choice.selectedIndex));
    viewer.root.after(...copies.slice(choice.selectedIndex + 1));
  });
  window.addEventListener("afterprint", () => {
    for (const puzzle of [...main.children]) if (puzzle !== viewer.root) puzzle.remove();
  });
}

document.documentElement.className = "";
