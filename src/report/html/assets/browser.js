// A list with a filter, beside the item that is open. The list is one stop for the Tab key.

function browser({ view, items, text, entry, heading = () => null, detail, first = items[0] }) {
  const links = [];
  for (const item of items) {
    links[item.id] = el("a", { href: `#${view}/${item.id}`, tabindex: -1 }, entry(item));
  }
  const [list, pane] = [el("nav.entries", { "aria-label": view, onkeydown }), el("article")];
  let shown = [];
  let current = null;

  function filter(query) {
    const matches = matcher(query);
    const kept = items.filter(item => matches(text(item)));
    shown = kept.map(item => links[item.id]);
    const groups = [...groupBy(kept, heading)];
    fill(
      list,
      groups.map(([title, items]) =>
        el(
          "div",
          {},
          title && el("h3", {}, title),
          items.map(it => links[it.id]),
        ),
      ),
    );
    if (!kept.length) fill(list, el("p.absent", {}, "Nothing matches."));
    markTabStop();
  }

  function markTabStop() {
    const stop = shown.includes(current) ? current : shown[0];
    for (const link of shown) link.tabIndex = link === stop ? 0 : -1;
  }

  function onkeydown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!step || !shown.length) return;
    event.preventDefault();
    const link = shown[clamp(shown.indexOf(event.target) + step, 0, shown.length - 1)];
    link.focus();
    location.replace(link.hash);
  }

  function open(id) {
    const item = items.find(item => item.id === Number(id)) ?? first;
    if (!item) return fill(pane, el("p.absent", {}, `There are no ${view}.`));
    current?.removeAttribute("aria-current");
    current = links[item.id];
    current.setAttribute("aria-current", true);
    markTabStop();
    fill(pane, detail(item));
    current.scrollIntoView({ block: "nearest" });
    scrollTo(0, 0);
  }

  filter("");
  const search = searchBox(`Filter ${view}`, event => filter(event.target.value));
  return { element: el("div.browser", {}, el("aside", {}, search, list), pane), open };
}
