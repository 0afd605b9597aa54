// Paints the part of a matrix that is in sight, so that its size costs nothing.

// Smaller cells have no room for a mark or a name.
const LEGIBLE_CELL = 13;
const LABEL_FONT = "12px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const LONGEST_LABEL = 24;

function shortened({ spelled }) {
  const letters = [...spelled];
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…`
    : spelled;
}

// The room that the names of these rules need.
function labelRoom(rules) {
  const pen = el("canvas").getContext("2d");
  pen.font = LABEL_FONT;
  return (
    Math.ceil(rules.reduce((most, it) => Math.max(most, pen.measureText(shortened(it)).width), 0)) +
    14
  );
}

// `frame` has the size of a cell, the margin for names, and what part is in sight.
function paintGrid(canvas, { rows, columns, goalAt }, frame) {
  const { cell, margin, width, height, left, top } = frame;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colour = name => style.getPropertyValue(`--${name}`);
  const looks = new Map(
    Object.entries(STATUSES).map(([status, { mark, tone }]) => [
      status,
      {
        mark,
        tone,
        ink: colour(tone),
        wash: colour(`${tone}-wash`),
        soft: colour(`${tone}-soft`),
        paper: colour("card"),
      },
    ]),
  );
  const blank = { mark: "", wash: colour("blank"), soft: colour("card") };
  const paintCell = cell >= LEGIBLE_CELL ? paintMarked : paintTiny;

  const inSight = (rules, scrolled, room) =>
    rules
      .map((rule, nth) => [rule, margin + nth * cell - scrolled])
      .filter(([, at]) => at + cell > margin && at < room);
  const [ys, xs] = [inSight(rows, top, height), inSight(columns, left, width)];
  Object.assign(pen, {
    font: `bold ${Math.min(cell - 4, 14)}px system-ui, sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const [row, y] of ys) {
    for (const [column, x] of xs) {
      const goal = goalAt(row, column);
      paintCell(pen, goal ? looks.get(goal.status) : blank, x, y, cell);
    }
  }
  if (!margin) return;

  pen.clearRect(0, 0, width, margin);
  pen.clearRect(0, 0, margin, height);
  Object.assign(pen, { font: LABEL_FONT, fillStyle: colour("ink"), textAlign: "right" });
  for (const [rule, y] of ys) pen.fillText(shortened(rule), margin - 8, y + cell / 2);
  pen.rotate(-Math.PI / 2);
  pen.textAlign = "left";
  for (const [rule, x] of xs) pen.fillText(shortened(rule), 8 - margin, x + cell / 2);
  // The corner, in turned coordinates, where the names of half-hidden cells would meet.
  pen.clearRect(-margin, 0, margin, margin);
}

function paintMarked(pen, { mark, tone, ink, wash, paper }, x, y, cell) {
  pen.fillStyle = tone === "hole" ? ink : wash;
  pen.fillRect(x, y, cell - 1, cell - 1);
  pen.fillStyle = tone === "hole" ? paper : ink;
  pen.fillText(mark, x + (cell - 1) / 2, y + cell / 2);
}

// Without colour, a hole is still the strongest cell, `allowed` half of one and `infeasible` a dot.
function paintTiny(pen, { tone, ink, soft }, x, y, cell) {
  const side = cell > 4 ? cell - 1 : cell;
  const [half, inset] = [Math.ceil(side / 2), Math.floor(side / 3)];
  pen.fillStyle = tone === "hole" || tone === "void" ? ink : soft;
  if (tone === "void") pen.fillRect(x + inset, y + inset, side - 2 * inset, side - 2 * inset);
  else pen.fillRect(x, y, side, tone === "fair" ? half : side);
}
