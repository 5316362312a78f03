// The pages state on which day support ends. Only the browser knows whether that is past.

/** Returns the day as the pages write it. It is in UTC, as in the commands' reports. */
const today = () => new Date().toISOString().slice(0, 10);

/** @param {string} until the last day of support, or "" */
export const isPast = (until) => until !== "" && until < today();

/** Words each end of support as the reports do, and draws today into the picture of the series. */
export function markPast() {
  for (const support of document.querySelectorAll(".support")) {
    const day = support.querySelector("time");
    const label = day?.previousElementSibling;
    if (!day || !label) continue;
    const ended = isPast(day.textContent ?? "");
    const series = / for (.+):$/.exec(label.textContent ?? "")?.[1];
    support.classList.toggle("ended", ended);
    if (ended) label.textContent = series ? `Support for ${series} ended on` : "Support ended on";
    else label.textContent = series ? `${series} is supported until` : "Supported until";
  }
  for (const period of document.querySelectorAll(".period[data-until]")) {
    period.classList.toggle("ended", isPast(period.getAttribute("data-until") ?? ""));
  }
  const plot = document.querySelector(".plot [data-from]");
  if (plot instanceof SVGSVGElement) drawToday(plot);
}

/** @param {SVGSVGElement} plot */
function drawToday(plot) {
  const [from, to] = [plot.dataset.from, plot.dataset.to].map((day) => Date.parse(day ?? ""));
  const share = (Date.now() - from) / (to - from);
  if (share < 0 || share > 1) return;
  const line = document.createElement("span");
  line.className = "today";
  line.textContent = "Today";
  line.style.right = `${100 * (1 - share)}%`;
  plot.after(line);
}
