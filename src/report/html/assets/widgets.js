// Parts that several views use.

const ruleLink = rule => el("a.name", { href: `#rules/${rule.id}` }, rule.spelled);
const testLink = test => el("a.name", { href: `#tests/${test.id}` }, test.name);
const notice = (...text) =>
  el("p.notice", {}, el("b", { "aria-hidden": true }, "!"), el("span", {}, text));
const card = (title, ...content) => el("section.card", {}, el("h3", {}, title), content);

function badge(status, text = status) {
  const { mark, tone, meaning } = STATUSES[status];
  return el(`span.badge.${tone}`, { title: meaning }, el("b", { "aria-hidden": true }, mark), text);
}

function searchBox(label, oninput) {
  return el("input", { type: "search", placeholder: label, "aria-label": label, oninput });
}

// Fills `holder` a page at a time, and returns the button that asks for the next.
function paged(holder, items, render, first, next = 200) {
  let shown = 0;
  const show = count => {
    holder.append(...items.slice(shown, (shown += count)).map(render));
    button.textContent = `Show more (${number(items.length - shown)} left)`;
    button.hidden = shown >= items.length;
  };
  const onclick = () => {
    const last = holder.lastElementChild;
    show(next);
    // The button may be gone, and reading goes on at the first new item.
    last.nextElementSibling.tabIndex = 0;
    last.nextElementSibling.focus();
  };
  const button = el("button.more", { onclick });
  show(first);
  return button;
}

function testLinks(tests, first) {
  const holder = el("span.links");
  return [holder, paged(holder, tests, testLink, first)];
}

// Its content is built when it is first opened.
function disclosure(summary, content, isOpen = false) {
  const details = el("details", {}, el("summary", {}, summary));
  const build = () => details.children.length === 1 && details.append(el("div", {}, content()));
  details.addEventListener("toggle", build);
  if (isOpen) build();
  details.open = isOpen;
  return details;
}

function picture({ svg, omitted }, label) {
  if (!svg) return el("p.absent", {}, `Not drawn: ${omitted}.`);
  const frame = el("div.picture", { role: "img", "aria-label": label });
  // The only markup that comes from the data. The SVG writer has escaped its text.
  frame.innerHTML = svg;
  const onclick = () => zoom.setAttribute("aria-pressed", frame.classList.toggle("zoomed"));
  const zoom = el("button.zoom", { onclick, "aria-pressed": false, hidden: true }, "Zoom");
  const image = frame.firstElementChild;
  new ResizeObserver(() => {
    const isWhole = image.clientWidth + 1 >= image.width.baseVal.value;
    zoom.hidden = isWhole && !frame.matches(".zoomed");
  }).observe(frame);
  return el("div.figure", {}, zoom, frame);
}

function markCurrent(nav, hash) {
  for (const link of nav.children) link.setAttribute("aria-current", link.hash === hash);
}
