// Replaces a report with what the browser made of it, for pages_test.c.
const all = selector => [...document.querySelectorAll(selector)];
const lines = {
  "title": document.title,
  "foreign elements": all("img, iframe, link, [src], [href]:not([href^='#'])").length,
  "plots": all("svg[role=img]").map(svg => svg.getAttribute("aria-label")).join("; "),
  "empty curves": all(".line, .dots").filter(path => path.getBBox().x === 0).length,
  "verdicts": all("td .good, td .bad").map(span => span.innerText).join("; "),
  "hostile text": ["pre", "h3", "td"].every(tag => all(tag).some(
    element => element.innerText.includes("</svg><img src=x onerror="))),
  "paper": getComputedStyle(document.body).backgroundColor,
};
document.body.textContent = Object.entries(lines).map(line => line.join(": ") + "\n").join("");
