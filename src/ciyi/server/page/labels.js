// The page's own words, in both of its languages.

import { stored } from "./stored.js";

const LABELS = {
  tagline: ["What each word means here", "这个词在这里是什么意思"],
  otherLanguage: ["中文", "English"],
  paste: ["Paste Chinese text, simplified or traditional", "粘贴中文文本，简体繁体均可"],
  read: ["Read", "标注"],
  example: ["Try an example", "试试示例"],
  open: ["Open a file", "打开文件"],
  drop: ["or drop one here: txt, md, html, epub, docx, subtitles", "或拖到此处：txt、md、html、epub、docx、字幕"],
  edit: ["Edit the text", "编辑文本"],
  readings: ["Readings", "读音"],
  off: ["Off", "不显示"],
  rare: ["Rare words", "生僻词"],
  all: ["All words", "全部"],
  working: ["Reading…", "正在标注……"],
  cancel: ["Cancel", "取消"],
  resume: ["Read the rest", "继续标注"],
  opening: ["Opening the file…", "正在打开文件……"],
  unreachable: ["The server doesn't answer. Is ciyi serve still running? The page keeps trying.", "服务器没有响应，请确认 ciyi serve 仍在运行。页面会自动重试。"],
  notRead: ["The server couldn't read this part.", "服务器无法标注这一部分。"],
  notLookedUp: ["The server couldn't look this word up. Read the text again.", "服务器查不到这个词，请重新标注。"],
  notOpened: ["The file can't be opened. Save it as UTF-8 text, or paste from it.", "无法打开这个文件，请另存为 UTF-8 文本，或直接粘贴内容。"],
  tooLarge: ["The file is over 20 MB. Split it, or save it as text.", "文件超过 20 MB，请拆分或另存为纯文本。"],
  noText: ["The file has no text.", "文件里没有文字。"],
  noDeck: ["The server couldn't make the deck.", "服务器无法生成卡组。"],
  notStored: ["This browser won't keep the change. Download it from the notebook before you leave.", "浏览器无法保存这项改动，请在离开前从笔记本下载。"],
  textNotStored: ["This browser won't keep the text. Make room by removing other texts in the notebook.", "浏览器无法保存这篇文本，请在笔记本里删除其他文本，腾出空间。"],
  hint: ["Click any word, or move between words with the arrow keys.", "点击任意一个词，或用方向键在词之间移动。"],
  rareWord: ["rare word", "生僻词"],
  unusual: ["unusual sense or reading", "少见的义项或读音"],
  unsure: ["uncertain", "不确定"],
  corrected: ["your choice", "你的选择"],
  likely: ["likely", "的把握"],
  inPhrase: ["In the phrase", "所在短语"],
  splitWord: ["A split word", "离合词"],
  noMeaning: ["The dictionary has no entry for it.", "词典没有收录这个词。"],
  inDictionary: ["In the dictionary", "词典释义"],
  senses: ["Its senses: pick one to correct it", "全部义项（点击即可更正）"],
  notTheWord: ["Not this word at all", "这里不是这个词"],
  save: ["☆ Save", "☆ 收藏"],
  saved: ["★ Saved", "★ 已收藏"],
  undo: ["Undo", "撤销"],
  close: ["Close", "关闭"],
  remove: ["Remove", "删除"],
  notebook: ["Notebook", "笔记本"],
  savedWords: ["Saved words", "收藏的词"],
  corrections: ["Corrections", "更正"],
  otherTexts: ["Other texts", "其他文本"],
  none: ["None yet.", "暂无。"],
  characters: ["characters", "字"],
  noSuchSense: ["It has no such sense, so this isn't downloaded.", "该词没有这个义项，下载时会略过。"],
  deck: ["Download Anki deck", "下载 Anki 卡组"],
  download: ["Download corrections", "下载更正"],
  credit: ["Dictionary:", "词典："],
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
