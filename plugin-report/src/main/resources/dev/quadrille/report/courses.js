// Data, fits and predictions along whichever coordinate suits them. A row is { at: coordinates by name, ...numbers }.

const MOST_PANELS = 24;
const MOST_LISTED = 16;
const Z95 = 1.959964;

/** The numbers of the data that the grid’s curves have shown already. */
const rowsOnCourses = new Set();

/** A table's rows. Names of columns count as equal in any case, as in a file's header. */
function rowsOf(table) {
  const names = table?.columns.map(column => spelling(column.name));
  return range(table?.size ?? 0).map(i => ({
    at: new Map(table.columns.map(({ values }, c) => [names[c], values[i]]).filter(([, v]) => v !== null && !Number.isNaN(v))),
    ...Object.fromEntries(Object.entries(table.numbers).map(([name, values]) => [name, values[i]])),
  }));
}

function spelling(name) {
  const tables = [...report.grids, report.data, report.predictions].filter(Boolean);
  const cased = tables.some(table => table.columns.filter(column => column.name.toLowerCase() === name.toLowerCase()).length > 1);
  return cased ? name : tables.flatMap(table => table.columns).find(column => column.name.toLowerCase() === name.toLowerCase()).name;
}

const distinct = (rows, name) => [...new Set(rows.map(row => row.at.get(name)))].filter(v => v !== undefined);
const coordinates = rows => [...new Set(rows.flatMap(row => [...row.at.keys()]))];

/** The numeric coordinates that vary: time first, then those with more values. */
function varying(rows) {
  const rank = name => /^(t|time)$/i.test(name) ? Infinity : distinct(rows, name).length;
  return coordinates(rows)
    .filter(name => known(distinct(rows, name)).length > 1)
    .sort((a, b) => rank(b) - rank(a));
}

function describe(row, names, digits = 4) {
  return names.filter(name => row.at.has(name)).map(name => {
    const value = row.at.get(name);
    return typeof value === 'number' ? `${name} = ${brief(value, digits)}` : /^inf/i.test(value) ? `${name} = ${value}` : value;
  }).join(', ');
}

/** Whether a column is text that tells rows apart, such as their names, and so groups none. */
const isLabel = (rows, name) => name === 'name' || (rows.length > 2 && distinct(rows, name).filter(v => typeof v === 'string').length === rows.length);

/** Of several coordinates, a title needs only the quantity and those that differ between rows. */
function telling(rows, names) {
  const needed = names.filter(name => name === 'quantity' || rows.some(row => row.at.get(name) !== rows[0].at.get(name)));
  return needed.length ? needed : names;
}

/** The rows that share all coordinates but the given ones. */
function groups(rows, along) {
  const others = coordinates(rows).filter(name => !along.includes(name) && !isLabel(rows, name));
  const named = telling(rows, others);
  const found = new Map();
  for (const row of rows.filter(one => along.every(name => Number.isFinite(one.at.get(name))))) {
    const key = describe(row, others, 12);
    if (!found.has(key)) found.set(key, { title: describe(row, named), rows: [] });
    found.get(key).rows.push(row);
  }
  return [...found.values()];
}

/** The 95% band from quantiles, or failing those from the standard deviation. */
function withBand(row) {
  return Number.isFinite(row.lower95)
    ? { ...row, centre: row.median, lower: row.lower95, upper: row.upper95 }
    : { ...row, centre: row.mean, lower: row.mean - Z95 * row.std, upper: row.mean + Z95 * row.std };
}

const bandName = rows => rows.some(row => Number.isFinite(row.lower95)) ? '95% credible band' : rows.some(row => row.std >= 0) && 'mean ± 1.96 std';
const centreName = rows => rows.some(row => Number.isFinite(row.median)) ? `${BELIEF} median` : `${BELIEF} mean`;

/** Whether positive values crowd toward their low end over several decades. */
function wantsLog(values) {
  const sorted = [...new Set(known(values))].sort((a, b) => a - b);
  return sorted[0] > 0 && sorted.at(-1) > 300 * sorted[0] && sorted[(sorted.length - 1) >> 1] < sorted.at(-1) / 10;
}

/** One panel: a curve with its bands, measurements with their noise, and single predictions with their intervals. */
function course(box, size, along, { curve = [], data = [], marks = [] }) {
  const place = row => row.at.get(along);
  const sorted = curve.filter(row => Number.isFinite(row.centre)).sort((a, b) => place(a) - place(b));
  const [xs, of] = [sorted.map(place), key => sorted.map(row => row[key])];
  const places = [...curve, ...data, ...marks].map(place);
  const many = data.length > 150;
  const x = scale(along, places, { log: wantsLog(places), tight: !data.length && !marks.length, ticks: size.width / 65 });
  const y = scale('', [...curve, ...data, ...marks].flatMap(row =>
    [row.centre, row.lower, row.upper, row.newLower95, row.newUpper95, row.value, ...many ? [] : [row.below, row.above]]), { ticks: size.height / 48 });
  plot(box, size, x, y, [
    band(xs, of('newLower95'), of('newUpper95'), 0.1),
    band(xs, of('lower'), of('upper'), 0.25),
    (...axes) => ({ ...line(sorted.map(row => [place(row), row.centre]))(...axes), z: many ? 6 : 3 }),
    !many && strokes(data.map(row => [[place(row), row.below], [place(row), row.above]]), COLOUR.data),
    dots(data.map(row => [place(row), row.value]), COLOUR.data, many ? 3.5 : 6, many ? 0.5 : 1),
    strokes(marks.map(row => [[place(row), row.lower], [place(row), row.upper]]), COLOUR.posterior, 2),
    dots(marks.map(row => [place(row), row.centre]), COLOUR.posterior, 7),
  ], data.length > 600);
}

function courses(box, along, panels) {
  const shown = panels.slice(0, MOST_PANELS);
  const size = shown.length > 1 ? panelSize(shown.length) : { width: 760, height: 340 };
  shown.forEach(panel => course(box, { ...size, title: panel.title }, along, panel));
  if (shown.length < panels.length) element(box, 'p', 'caption', `These are the first ${shown.length} of ${count(panels.length)} panels.`);
}

/** The groups that make curves, if most rows are in one. */
function curvesAlong(rows, along) {
  const found = along === undefined ? [] : groups(rows, [along]).filter(group => distinct(group.rows, along).length >= 3);
  return 2 * found.reduce((sum, group) => sum + group.rows.length, 0) > rows.length ? found : [];
}

/** Sensors that are spread over a plane make no curves, even where some lie in a row. */
function bestCurves(rows) {
  const names = varying(rows);
  const along = names.find(name => curvesAlong(rows, name).length);
  return /^[xy]$/.test(along) && names.includes('x') && names.includes('y') ? [] : [along, curvesAlong(rows, along)];
}

const sameCoordinates = (row, other, along) => Number.isFinite(row.at.get(along)) && row.at.size === other.at.size
  && [...other.at].every(([name, v]) => name === along || v === row.at.get(name) || Math.abs(v - row.at.get(name)) <= 1e-9 * Math.abs(v));

function drawFit({ data }) {
  if (!data) return;
  const rows = rowsOf(data).map(row => ({ residual: (row.value - row.centre) / (row.above - row.value), ...row }));
  const fitted = rows.some(row => Number.isFinite(row.centre));
  const banded = rows.some(row => Number.isFinite(row.lower));
  const onCourses = rows.every(row => rowsOnCourses.has(row.row) || Number.isNaN(row.value));
  if (onCourses && !fitted) return;
  const [along, found = []] = onCourses ? [] : bestCurves(rows);
  const plain = onCourses || (!found.length && rows.length > MOST_LISTED);
  const box = section(fitted ? 'Data and fit' : 'Data',
    (data.size < report.observations ? `A sample of ${count(data.size)} of the ${count(report.observations)} data, with those that fit worst. ` : '')
      + (fitted ? '' : 'This run gave no fit to compare them with; the default estimator does, once it converges.'),
    plain ? { data: 'data', band: banded && rows.length <= 600 && '95% credible band of the fit' } : { data: 'data ± noise', [found.length ? 'line' : 'dot']: fitted && (banded ? 'posterior median' : 'best fit'), band: banded && '95% credible band' });
  if (found.length) {
    courses(box, along, found.map(group => ({ title: group.title, curve: group.rows, data: group.rows })));
  }
  const onCurves = new Set(found.flatMap(group => group.rows));
  const rest = plain ? [] : rows.filter(row => !onCurves.has(row));
  if (rest.length && rest.length <= MOST_LISTED) {
    listed(box, rest, rows);
  } else if (plain && !fitted) {
    course(box, { title: '', width: 720, height: 340 }, 'row', { data: rows.map(row => ({ ...row, at: new Map([['row', row.row]]) })) });
  }
  if (fitted && (plain || rows.length >= 12)) {
    element(box, 'div');
    parity(box, rows);
    residuals(box, rows);
  }
}

/** A few unrelated rows, one below the other. */
function listed(box, rows, among = rows) {
  const needed = telling(among, coordinates(among));
  const names = rows.map(row => row.at.get('name') || describe(row, needed) || `row ${row.row}`);
  const x = scale('value', rows.flatMap(row => [row.below, row.above, row.lower, row.upper, row.centre]));
  plot(box, { title: '', width: 760, height: 90 + 30 * rows.length }, x, categories(names), [
    strokes(rows.map((row, j) => [[row.lower, j], [row.upper, j]]), '#b9cfe6', 14),
    strokes(rows.map((row, j) => [[row.below, j], [row.above, j]]), COLOUR.data),
    dots(rows.map((row, j) => [row.centre, j]), COLOUR.posterior, 9),
    dots(rows.map((row, j) => [row.value, j]), COLOUR.data, 7),
  ]);
}

const scatter = points => dots(points, COLOUR.data, points.length > 150 ? 3.5 : 6, points.length > 600 ? 0.45 : 0.9);

function parity(box, rows) {
  const values = rows.flatMap(row => [row.value, row.centre]);
  plot(box, { title: 'Data against the fit', width: 380, height: 330 }, scale('fit', values), scale('data', values), [
    strokes([[least(values), most(values)].map(v => [v, v])], COLOUR.quiet, 1, [4, 4]),
    rows.length <= 600 && strokes(rows.map(row => [[row.lower, row.value], [row.upper, row.value]]), '#8fb2d8', 2),
    scatter(rows.map(row => [row.centre, row.value])),
  ], rows.length > 600);
}

function residuals(box, rows) {
  const x = scale('row of the data', rows.map(row => row.row), { whole: true });
  const y = scale('(data − fit) / noise', [-2.5, 2.5, ...rows.map(row => row.residual)]);
  plot(box, { title: 'Residuals, of which 95% should lie between the lines', width: 640, height: 330 }, x, y,
    [level(-Z95), level(Z95), scatter(rows.map(row => [row.row, row.residual]))], rows.length > 600);
}

const courseTitle = (along, otherwise) => /^(t|time)$/i.test(along) ? 'Time courses' : otherwise;

function drawPredictedCourses({ predictions }) {
  const rows = rowsOf(predictions).map(withBand).filter(row => Number.isFinite(row.centre));
  const [along, found = []] = bestCurves(rows);
  if (found.length) {
    const box = section(`Predictions along ${along}`, '', { line: centreName(rows), band: bandName(rows) });
    courses(box, along, found.map(group => ({ title: group.title, curve: group.rows, marks: group.rows.length < 20 ? group.rows : [] })));
  }
}

function fieldCaption(field) {
  return (field.byProduct ? 'The tolerance does not cover by-products like this. ' : '')
    + (field.reduced ? `Drawn from ${count(field.points)} points at a lower resolution.` : '');
}

/** A field on a line or on a grid. The study's own grid has the data and predictions that lie on it. */
function drawGrid(grid) {
  const rows = rowsOf(grid).map(withBand);
  if (!rows.some(row => Number.isFinite(row.centre))) return;
  const [along, second] = varying(rows);
  const keys = { line: centreName(rows), band: bandName(rows) };
  const own = grid.name === 'grid';
  if (!own && isOutline(rows, along)) {
    outline(section(`Shape: ${grid.name}`, fieldCaption(grid), keys), rows, along, grid.name);
  } else if (second && distinct(rows, second).length > 12) {
    gridMaps(section(own ? 'Predictions on the grid' : `Field: ${grid.name}`, fieldCaption(grid)), rows, along, second);
  } else if (along) {
    const [data, marks] = own ? [rowsOf(report.data), rowsOf(report.predictions).map(withBand)] : [[], []];
    const panels = groups(rows, [along]).map(({ title, rows: curve }) => ({
      title: title || (own ? '' : grid.name), curve,
      data: data.filter(row => sameCoordinates(row, curve[0], along)),
      marks: marks.filter(row => sameCoordinates(row, curve[0], along)),
    }));
    panels.slice(0, MOST_PANELS).forEach(panel => panel.data.forEach(row => rowsOnCourses.add(row.row)));
    courses(section(own ? courseTitle(along, 'Predictions on the grid') : `Field: ${grid.name}`, fieldCaption(grid), {
      ...keys,
      wide: rows.some(row => Number.isFinite(row.newLower95)) && 'with noise',
      data: panels.some(panel => panel.data.length) && 'data ± noise',
      dot: panels.some(panel => panel.marks.length) && 'predicted row',
    }), along, panels);
  } else {
    const shown = rows.slice(0, MOST_PANELS);
    listed(section('Predictions on the grid', shown.length < rows.length ? `These are the first ${shown.length}.` : '', { dot: keys.line, band: keys.band }), shown);
  }
}

/** Whether the rows are positive lengths at angles that go once round. */
function isOutline(rows, along) {
  const angles = rows.map(row => row.at.get(along));
  return coordinates(rows).length === 1 && rows.length >= 12 && rows.every(row => row.centre > 0)
    && angles.every((angle, i) => Math.abs(angle - 2 * Math.PI * i / rows.length) < 1e-9);
}

function outline(box, rows, along, name) {
  const ring = key => [...rows, rows[0]].map(row => [Math.cos, Math.sin].map(f => Math.max(0, row[key]) * f(row.at.get(along))));
  const reach = most(rows.flatMap(row => [row.upper, row.centre]));
  const radius = rows.reduce((sum, row) => sum + row.centre, 0) / rows.length;
  const circle = range(121).map(i => [Math.cos, Math.sin].map(f => radius * f(Math.PI * i / 60)));
  plot(box, { title: 'Outline, and the circle of its mean radius', width: 440, height: 440 }, scale('x', [-reach, reach]), scale('y', [-reach, reach]), [
    area([...ring('upper'), ...ring('lower').reverse()], COLOUR.posterior, 0.3),
    line(circle, { color: COLOUR.quiet, width: 1, type: 'dashed' }),
    line(ring('centre')),
  ]);
  course(box, { title: name, width: 580, height: 440 }, along, { curve: rows });
}
