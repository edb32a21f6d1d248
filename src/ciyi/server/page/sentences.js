// Sentences, which end where the model ends them (text/windows.py). Offsets count code points.

const SENTENCE = /.*?(?:(?:[。！？；!?;]|(?<=\p{sc=Han})\.(?![a-z0-9]))[。！？!?.」』）)"”]*|$)/gsuy;

export const sentencesOf = (text) => text.match(SENTENCE).filter(Boolean);

export const rangesOf = (word) => word.parts ?? [[word.start, word.end]];

export function spelling(text, word) {
  const characters = [...text];
  return rangesOf(word).map(([start, end]) => characters.slice(start, end).join("")).join("");
}

// The sentence that holds some ranges of a text, the ranges within it, and its two neighbours.
export function sentenceAround(text, ranges) {
  const around = { before: "", sentence: "", after: "" };
  let start = 0;
  let offset = 0;
  for (const sentence of sentencesOf(text)) {
    const end = start + [...sentence].length;
    if (end <= ranges[0][0]) [around.before, offset] = [sentence, end];
    else if (start < ranges.at(-1)[1]) around.sentence += sentence;
    else {
      around.after = sentence;
      break;
    }
    start = end;
  }
  return { ...around, ranges: shifted(ranges, -offset) };
}

export const shifted = (ranges, by) => ranges.map((range) => range.map((at) => at + by));
