// The card for one use: its sense here, and then the others by probability.

import { correctionOf } from "./corrections.js";
import { element } from "./elements.js";
import { label } from "./labels.js";

const NOT_THE_WORD = "-";

const percent = (chance) => (chance < 0.005 ? "<1%" : chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`);

export function cardContents(use, senses, { choose, close }) {
  const corrected = correctionOf(use);
  const ranked = use.word.ranking
    .filter(({ sense }) => sense !== NOT_THE_WORD)
    .map((choice) => ({ ...senses.find(({ sense }) => sense === choice.sense), ...choice }));
  ranked.push({ sense: NOT_THE_WORD, gloss: label("notTheWord") });
  const here = ranked.find(({ sense }) => sense === corrected) ?? ranked[0];
  const standing = corrected ? label("corrected") : `${percent(here.probability)} ${label("likely")}`;
  const undo = element("button", { className: "quiet", onclick: () => choose() }, label("undo"));
  return [
    element("button", { className: "quiet close", ariaLabel: label("close"), onclick: close }, "✕"),
    element("h2", { lang: "zh" }, use.word.text, element("span", {}, here.pinyin)),
    element("p", { className: "gloss", lang: "zh" }, here.gloss || here.sense),
    element("p", { lang: "en" }, here.en),
    here.examples?.length && example(here.examples[0]),
    element("p", { className: "faint" }, `${here.sense} · ${standing}`, corrected && undo),
    element("h3", {}, label("others")),
    ...ranked.filter((other) => other !== here).map((other) => choice(other, here, choose)),
  ].filter(Boolean);
}

function example(marked) {
  const [, before, word, after] = marked.match(/^(.*?)【(.*?)】(.*)$/s);
  return element("blockquote", { lang: "zh" }, before, element("mark", {}, word), after);
}

function choice({ sense, gloss, en, pinyin, probability }, here, choose) {
  return element(
    "button",
    { className: "choice", value: sense, onclick: () => choose(sense) },
    element("span", {}, gloss || sense),
    element("small", {}, probability !== undefined && percent(probability)),
    element("small", {}, [pinyin !== here.pinyin && pinyin, en].filter(Boolean).join(" · ")),
  );
}
