// A text as paragraphs, in parts that the server reads one at a time.

import { sentencesOf } from "./sentences.js";

const LONGEST_PART = 1000; // the server answers these ahead of longer requests
const LONGEST_PARAGRAPH = 3000;
const STRETCH = new RegExp(`.{1,${LONGEST_PARAGRAPH}}`, "gsu");

function grouped(texts, longest) {
  const groups = [];
  let size = Infinity;
  for (const text of texts) {
    size += text.length + 1;
    if (size <= longest) groups.at(-1).push(text);
    else {
      groups.push([text]);
      size = text.length;
    }
  }
  return groups;
}

function paragraphsOf(line) {
  if (line.length <= LONGEST_PARAGRAPH) return [line];
  const sentences = sentencesOf(line).flatMap((sentence) => sentence.match(STRETCH));
  return grouped(sentences, LONGEST_PART).map((some) => some.join(""));
}

export function partsOf(text) {
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd"); // half an emoji can't be sent
  const lines = whole.split(/[\r\n]+/).filter((line) => line.trim());
  return grouped(lines.flatMap(paragraphsOf), LONGEST_PART);
}
