// Strings become text nodes, so nothing from a text or a gloss is ever read as markup.
export function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.filter(Boolean));
  return node;
}
