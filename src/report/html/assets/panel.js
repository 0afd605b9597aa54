// One matrix: its zoom, its cursor, and the note beside that.

function matrixPanel(kind) {
  const matrix = matrixOf(kind);
  const { rows, columns } = matrix;
  const names = labelRoom([...rows, ...columns]);
  const [canvas, cursor, tip] = [el("canvas"), el("div.cursor"), el("div.tip", { role: "status" })];
  const sheet = el("div.sheet", {}, canvas, cursor);
  const port = el(
    "div.port",
    {
      tabindex: 0,
      role: "application",
      "aria-label": `Matrix of ${kind}. Arrow keys move, and Enter opens a cell.`,
      onscroll: paint,
      onkeydown,
      onmousemove: point,
      onmouseleave: () => select(null),
      onblur: () => select(null),
      onfocus: () => port.matches(":focus-visible") && select(last),
      onclick: event => point(event) && follow(),
    },
    sheet,
  );
  const zoom = el("button", { onclick: toggleZoom, "aria-pressed": false }, "Zoom");
  let cell, margin;
  let isZoomed = false;
  // The row and column of the cursor, and the goal there.
  let last = [0, 0];
  let selected = null;
  // An element forgets how far it was scrolled while another view is open.
  let scrolled = { left: 0, top: 0 };

  function layOut() {
    if (!port.isConnected) return;
    select(null);
    const [width, height] = [port.offsetWidth, Math.max(400, innerHeight - 190)];
    const fit = margin =>
      Math.floor(Math.min((width - margin) / columns.length, (height - margin) / rows.length));
    const hasRoom = fit(names) >= LEGIBLE_CELL;
    zoom.hidden = hasRoom;
    margin = hasRoom || isZoomed ? names : 0;
    cell = hasRoom ? Math.min(fit(names), 32) : isZoomed ? 20 : clamp(fit(0), 3, LEGIBLE_CELL - 1);
    port.style.maxHeight = `${height}px`;
    Object.assign(sheet.style, {
      width: `${margin + cell * columns.length}px`,
      height: `${margin + cell * rows.length}px`,
    });
    port.scrollTo(scrolled);
    paint();
  }

  function paint() {
    const [width, height] = [
      Math.min(port.clientWidth, sheet.offsetWidth),
      Math.min(port.clientHeight, sheet.offsetHeight),
    ];
    scrolled = { left: port.scrollLeft, top: port.scrollTop };
    paintGrid(canvas, matrix, { cell, margin, width, height, ...scrolled });
  }

  function toggleZoom() {
    zoom.setAttribute("aria-pressed", (isZoomed = !isZoomed));
    layOut();
  }

  function select(place) {
    selected = place && matrix.goalAt(rows[place[0]], columns[place[1]]);
    cursor.hidden = tip.hidden = !place;
    port.classList.toggle("pointing", Boolean(selected));
    if (!place) return;
    const [row, column] = (last = place);
    cursor.style.cssText = `top: ${margin + row * cell}px; left: ${margin + column * cell}px; width: ${cell}px; height: ${cell}px`;
    fill(
      tip,
      selected
        ? describe(selected)
        : el("span.quiet", {}, `${rows[row].spelled}, ${columns[column].spelled}: no goal`),
    );
    const { right, bottom } = cursor.getBoundingClientRect();
    tip.style.left = `${clamp(right + 10, 0, innerWidth - tip.offsetWidth - 20)}px`;
    tip.style.top = `${bottom + tip.offsetHeight + 20 > innerHeight ? bottom - cell - tip.offsetHeight - 10 : bottom + 10}px`;
  }

  function describe(goal) {
    const [first, ...more] = testsOf(goal);
    const detail = first
      ? first.name + (more.length ? ` and ${number(more.length)} more` : "")
      : goal.note;
    return [el("div.name", {}, goal.text), badge(goal.status), " ", detail];
  }

  function point({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [clientX - left - margin, clientY - top - margin];
    const place = [
      Math.floor((y + port.scrollTop) / cell),
      Math.floor((x + port.scrollLeft) / cell),
    ];
    select(x >= 0 && y >= 0 && rows[place[0]] && columns[place[1]] ? place : null);
    return selected;
  }

  function follow() {
    const [test] = testsOf(selected);
    location.hash = test ? `tests/${test.id}` : `goals/${selected.id}`;
  }

  function onkeydown(event) {
    if (event.key === "Enter" && selected) return follow();
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    if (!step || event.altKey) return;
    event.preventDefault();
    const place = [rows, columns].map(({ length }, axis) =>
      clamp(last[axis] + step[axis] * (event.shiftKey ? 10 : 1), 0, length - 1),
    );
    const reveal = (offset, nth, room) =>
      clamp(offset, margin + (nth + 1) * cell - room, nth * cell);
    port.scrollTo(
      reveal(port.scrollLeft, place[1], port.clientWidth),
      reveal(port.scrollTop, place[0], port.clientHeight),
    );
    select(place);
  }

  const legend = [...byStatus(goalsByKind.get(kind))].map(([status, { length }]) =>
    badge(status, `${number(length)} ${status}`),
  );
  const element = el(
    "div",
    {},
    el("div.toolbar", {}, legend, zoom),
    port,
    tip,
    el(
      "p.quiet",
      {},
      `${MATRICES[kind]} A click or Enter opens the test of a cell. Arrow keys move, with Shift by ten.`,
    ),
  );
  return { element, layOut };
}
