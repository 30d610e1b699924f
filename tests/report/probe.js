// Replaces a report with what the browser made of it, for pages_test.c.
const all = selector => [...document.querySelectorAll(selector)];
const lines = {
  "title": document.title,
  "foreign elements": all("img, iframe, link, [src], [href]:not([href^='#'])").length,
  "plots": all("svg[role=img]").map(svg => svg.getAttribute("aria-label")).join("; "),
  "empty curves": all(".line, .dots").filter(path => path.getBBox().x === 0).length,
  "verdicts": all("td .good, td .bad").map(span => span.innerText).join("; "),
  "hostile text": ["pre", "td"].every(tag => all(tag).some(
    element => element.innerText.includes("</svg><img src=x onerror="))),
  "sections": all("h2").map(heading => heading.innerText).join("; "),
  "targets": all(".targets td:first-child").map(cell => cell.innerText).join("; "),
  "clipped labels": all("svg text").filter(label => {
    const own = label.getBoundingClientRect(), frame = label.closest("svg").getBoundingClientRect();
    return own.left < frame.left || own.right > frame.right;
  }).length,
  "paper": getComputedStyle(document.body).backgroundColor,
};
document.body.textContent = Object.entries(lines).map(line => line.join(": ") + "\n").join("");
