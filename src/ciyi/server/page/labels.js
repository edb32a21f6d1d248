// The page's own words, in both of its languages.

import { stored } from "./stored.js";

const LABELS = {
  tagline: ["What each word means here", "这个词在这里是什么意思"],
  otherLanguage: ["中文", "English"],
  paste: ["Paste Chinese text, simplified or traditional", "粘贴中文文本，简体繁体均可"],
  read: ["Read", "标注"],
  example: ["Try an example", "试试示例"],
  readings: ["Show readings", "显示读音"],
  working: ["Reading…", "正在标注……"],
  nothing: ["No word here has more than one sense in the model.", "没有找到模型收录的多义词。"],
  unreachable: ["The server doesn't answer. Is ciyi serve still running?", "服务器没有响应，请确认 ciyi serve 仍在运行。"],
  notStored: ["This browser won't keep the correction. Download it before you leave.", "浏览器无法保存这条更正，请在离开前下载。"],
  hint: ["Click an underlined word, or move between words with the arrow keys.", "点击带下划线的词，或用方向键在词之间移动。"],
  sure: ["has several senses", "多义词"],
  unsure: ["uncertain", "不确定"],
  corrected: ["your choice", "你的选择"],
  likely: ["likely", "的把握"],
  others: ["Other senses: pick one to correct it", "其他义项（点击即可更正）"],
  notTheWord: ["Not this word at all", "这里不是这个词"],
  undo: ["Undo", "撤销"],
  close: ["Close", "关闭"],
  download: ["Download corrections", "下载更正"],
};

let chinese = stored.get("chinese") ?? navigator.language.startsWith("zh");

export const label = (name) => LABELS[name][Number(chinese)];

export function switchLanguage() {
  chinese = !chinese;
  stored.set("chinese", chinese);
}

export function showLabels() {
  document.documentElement.lang = chinese ? "zh" : "en";
  for (const node of document.querySelectorAll("[data-label]")) {
    node.textContent = label(node.dataset.label);
  }
}
