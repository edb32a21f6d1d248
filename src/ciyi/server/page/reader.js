// The reader: ties the page's controls to its parts.

import { Latest, paragraphsOf } from "./api.js";
import { corrections } from "./corrections.js";
import { byId, ignoreSecondClicks } from "./elements.js";
import { label, showLabels, switchLanguage } from "./labels.js";
import { destination } from "./moves.js";
import { showNotebook } from "./notebook.js";
import { readOn, showPassage, stopReading } from "./passage.js";
import { currentPlace, goTo, holdingPlace } from "./place.js";
import { saved } from "./saved.js";
import { closeCard, select, showCard } from "./selection.js";
import { addText, currentText, keepPlace, keepText, keptPlace, takeText } from "./shelf.js";
import { say, showStatus, unsay } from "./status.js";
import { stored } from "./stored.js";
import { showCorrections, useAt } from "./words.js";

const LARGEST_FILE = 20_000_000; // the server's limit
const LONGEST_IN_BOX = 120_000; // a browser takes seconds to lay out a text box with a book in it
const EXAMPLE = `周末我去还书，发现图书馆还没开门，就在门口的长椅上坐了一会儿。
卖花的姑娘说，她花了三年才学会这一行。我挑了两盆，她又送我一个苹果。
这份人情，真不知道该怎么还。`;

const box = byId("text");
const opening = new Latest();
let isExample = false;

function read(text, place) {
  isExample = text !== currentText();
  select(null);
  showPassage(text);
  if (place) goTo(place);
  readOn();
}

function showBox(isShown) {
  box.hidden = !isShown;
  byId("edit").hidden = isShown;
}

function readCurrent() {
  showBox(currentText().length <= LONGEST_IN_BOX);
  box.value = currentText();
  scrollTo(0, 0);
  read(currentText(), keptPlace());
}

function openFile(file) {
  unsay("tooLarge", "noText");
  if (file.size > LARGEST_FILE) return say("tooLarge");
  opening.run("notOpened", async (signal) => {
    say("opening");
    const text = (await paragraphsOf(file.name, await file.arrayBuffer(), signal)).join("\n");
    if (!text.trim()) return say("noText");
    unsay("opening");
    addText(text, file.name);
    readCurrent();
  });
}

function showLanguage() {
  showLabels();
  box.placeholder = box.ariaLabel = label("paste");
  showStatus();
  showCard();
  showNotebook();
}

function showReadings() {
  holdingPlace(() => (byId("passage").dataset.readings = byId("readings").value));
}

// While an input method composes, the box holds its spelling, and the keys are its own.
const isComposing = (event) => event.isComposing || event.keyCode === 229;

box.oninput = (event) => event.isComposing || keepText(box.value);
box.addEventListener("compositionend", () => keepText(box.value));
box.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !isComposing(event)) byId("read").click();
};
byId("form").onsubmit = (event) => {
  event.preventDefault();
  keepText(box.value);
  keepPlace([]);
  read(box.value);
};
byId("edit").onclick = () => showBox(true);
byId("example").onclick = () => {
  if (!box.value.trim()) keepText((box.value = EXAMPLE));
  read(EXAMPLE);
};

byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) openFile(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
};
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
byId("notebook").addEventListener("take", ({ detail: id }) => {
  byId("notebook").close();
  takeText(id);
  readCurrent();
});

byId("passage").onclick = ({ target }) => useAt(target) && select(useAt(target));
byId("passage").onkeydown = (event) => {
  const node = destination(event);
  if (!node) return;
  event.preventDefault();
  node.scrollIntoView({ block: "nearest" });
  select(useAt(node));
};
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || isComposing(event)) return;
  if (byId("notebook").open) byId("notebook").close();
  else closeCard();
});
addEventListener("scroll", () => {
  if (!isExample) keepPlace(currentPlace());
  readOn();
});

byId("cancel").onclick = stopReading;
byId("resume").onclick = () => readOn({ evenIfStopped: true });
byId("readings").onchange = () => {
  stored.set("readings", byId("readings").value);
  showReadings();
};
byId("language").onclick = () => {
  switchLanguage();
  showLanguage();
};
corrections.addEventListener("change", showCorrections);
for (const collection of [corrections, saved]) {
  collection.addEventListener("change", showCard);
  collection.addEventListener("change", showNotebook);
}
ignoreSecondClicks(byId("card"));
ignoreSecondClicks(byId("notebook"));

history.scrollRestoration = "manual";
byId("readings").value = stored.get("readings") ?? "rare";
showReadings();
showLanguage();
readCurrent();
