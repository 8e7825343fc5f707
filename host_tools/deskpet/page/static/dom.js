// Building the page. Text goes in as text nodes, never as markup.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function notice(element, text) {
  element.hidden = !text;
  element.replaceChildren(...text.split("`").map((piece, at) => (at % 2 ? make("code", {}, piece) : piece)));
}

// One of the pet's pictures, on a scrap of its dark screen.
export function picture(drawing) {
  const frame = make("span", { className: "picture" });
  if (!drawing) return frame;
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", `0 0 ${drawing.width} ${drawing.height}`);
  svg.style.setProperty("--pixels", drawing.width);
  path.setAttribute("d", drawing.path);
  svg.append(path);
  frame.append(svg);
  return frame;
}
