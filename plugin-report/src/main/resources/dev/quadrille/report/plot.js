// Sections, axes and layers on top of ECharts. Users' text reaches the page only as textContent or as a chart's label.

const COLOUR = { ink: '#1c2430', quiet: '#5b6675', rule: '#e8ebef', posterior: '#1b62ad', prior: '#9aa3af', data: '#d1560f', alarm: '#c0281f' };
const PAGE_WIDTH = 1020;

const report = JSON.parse(document.getElementById('figures-data').textContent, (key, value) => {
  const Type = { float64: Float64Array, uint16: Uint16Array }[value?.packed];
  return Type ? Array.from(new Type(Uint8Array.from(atob(value.bytes), c => c.charCodeAt(0)).buffer)) : value;
});

/** Without data, what a run finds is the prior. */
const BELIEF = report.observations ? 'posterior' : 'prior';

const range = count => Array.from({ length: count }, (_, i) => i);
const known = values => values.filter(Number.isFinite);
const least = values => known(values).reduce((a, b) => Math.min(a, b), Infinity);
const most = values => known(values).reduce((a, b) => Math.max(a, b), -Infinity);
const count = n => n.toLocaleString('en-US');
const shortened = (text, length) => text.length > length ? text.slice(0, length - 1) + '…' : text;
const power = exponent => '10' + [...String(exponent)].map(c => '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'['-0123456789'.indexOf(c)]).join('');

function brief(x, digits = 4) {
  const rounded = Number(x.toPrecision(digits));
  return (rounded && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e7) ? rounded.toExponential() : String(rounded)).replace(/^-/, '−');
}

function element(parent, tag, className = '', text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/** Starts a section. Each key is the classes of a swatch, and its meaning. */
function section(title, caption, keys = {}) {
  const box = element(document.getElementById('figures'), 'section');
  element(box, 'h2', '', title);
  const note = element(box, 'p', 'caption');
  for (const [classes, meaning] of Object.entries(keys)) {
    if (meaning) element(note, 'span', 'key ' + classes, meaning);
  }
  element(note, 'span', caption.length > 70 ? 'own-line' : '', caption);
  return box;
}

/** The size of each of so many panels, such that they fill their rows. */
function panelSize(panels, mostColumns = 4) {
  const columns = Math.min(mostColumns, panels <= 2 || panels === 4 ? 2 : panels <= 9 && panels !== 7 && panels !== 8 ? 3 : 4);
  return { width: Math.floor(PAGE_WIDTH / columns), height: { 2: 290, 3: 230, 4: 195 }[columns] };
}

/**
 * An axis that shows the given values. Charts see only logarithms or numbers of moderate size, since ECharts rounds its
 * ticks to a fixed number of decimals.
 */
function scale(name, values, { log = false, tight = false, hidden = false, ticks = 5, whole = false } = {}) {
  const shown = log ? values.filter(v => v > 0) : values;
  let [low, high] = known(shown).length ? [least(shown), most(shown)] : [1, 1];
  const size = Math.floor(Math.log10(Math.max(Math.abs(low), Math.abs(high)) || 1));
  const exponent = log || (size > -4 && size < 5) ? 0 : size;
  const to = v => log ? (v > 0 ? Math.log10(v) : NaN) : v / 10 ** exponent;
  [low, high] = [to(low), to(high)];
  // A logarithmic axis needs two powers of ten to be read.
  if (log && Math.floor(high) - Math.ceil(low) < 1) [low, high] = [Math.floor(low), Math.ceil(high)];
  const margin = high - low > 1e-13 * Math.abs(high) ? (tight ? 0 : 0.05) * (high - low) : Math.abs(high) / 10 || 1;
  const [min, max] = [low - margin, high + margin];
  const rough = Math.max((max - min) / (ticks + 1), log || whole ? 1 : 0);
  const step = [1, 2, 5, 10].map(k => k * 10 ** Math.floor(Math.log10(rough))).find(one => one >= rough);
  const isTick = v => Math.abs(v / step - Math.round(v / step)) < 1e-6;
  return {
    to, min, max,
    from: v => log ? 10 ** v : v * 10 ** exponent,
    title: name + (exponent && !hidden ? ` (× ${power(exponent)})` : ''),
    option: {
      type: 'value', min, max, show: !hidden, minInterval: step, maxInterval: step,
      axisLine: { show: true, onZero: false, lineStyle: { color: COLOUR.prior } },
      axisTick: { show: false },
      splitLine: { lineStyle: { color: COLOUR.rule } },
      axisLabel: {
        color: COLOUR.quiet, fontSize: 11, hideOverlap: true,
        showMinLabel: isTick(min), showMaxLabel: isTick(max),
        formatter: v => log ? power(Math.round(v)) : brief(v, 12),
      },
    },
  };
}

/** An axis of names, from the top down. */
function categories(names) {
  const labels = names.map(name => shortened(name, 30));
  return {
    to: v => v, from: v => names[v], title: '', room: 14 + 6.3 * most(labels.map(label => label.length)),
    option: {
      type: 'category', data: range(names.length).map(String), inverse: true, axisTick: { show: false },
      axisLine: { onZero: false, lineStyle: { color: COLOUR.prior } },
      axisLabel: { color: COLOUR.ink, fontSize: 12, interval: 0, formatter: (_, i) => labels[i] },
    },
  };
}

// Each layer makes an ECharts series for a pair of axes. Points are [x, y]; those that are not finite are left out.

const placed = (points, x, y) => points.map(([a, b]) => [x.to(a), y.to(b)]).filter(point => point.every(Number.isFinite));

const line = (points, style = {}) => (x, y) => ({
  type: 'line', data: placed(points, x, y), showSymbol: false, z: 3,
  itemStyle: { color: style.color ?? COLOUR.posterior }, lineStyle: { width: 2, ...style },
});

const dots = (points, color, size = 6, opacity = 1) => (x, y) => ({
  type: 'scatter', data: placed(points, x, y), symbolSize: size, itemStyle: { color, opacity }, z: 5,
});

/** Whatever a function draws, given the map from a point to its pixels. */
const drawing = (draw, z) => (x, y) => ({
  type: 'custom', data: [[0, 0]], silent: true, clip: true, z,
  renderItem: (_, api) => ({ type: 'group', children: draw(points => placed(points, x, y).map(point => api.coord(point))) }),
});

const area = (outline, color, opacity) =>
  drawing(pixels => [{ type: 'polygon', shape: { points: pixels(outline) }, style: { fill: color, opacity } }], 1);

const band = (xs, lower, upper, opacity) =>
  area([...xs.map((v, i) => [v, lower[i]]), ...xs.map((v, i) => [v, upper[i]]).reverse()], COLOUR.posterior, opacity);

/** Straight strokes, each a pair of points. */
const strokes = (pairs, color, lineWidth = 1.2, lineDash = null) => drawing(pixels => pairs.map(pair =>
  ({ type: 'polyline', shape: { points: pixels(pair) }, style: { stroke: color, fill: null, lineWidth, lineDash } })), 2);

/** A dashed line across the whole chart. */
const level = value => (x, y) => strokes([[[x.from(x.min), value], [x.from(x.max), value]]], COLOUR.quiet, 1, [4, 4])(x, y);

const label = (text, place, style = {}) => ({ type: 'text', silent: true, z: 9, ...place, style: { text, fill: COLOUR.ink, fontSize: 12, ...style } });

/**
 * Draws a chart of one or more panels, each with a box, two axes and layers. A dense chart is a bitmap, so that it
 * prints quickly.
 */
function chart(parent, { title, width, height, panels, labels = [], dense = false }) {
  const figure = element(parent, 'figure');
  const drawn = echarts.init(element(figure, 'div'), null, { renderer: dense ? 'canvas' : 'svg', devicePixelRatio: 3, width, height });
  const series = panels.flatMap((panel, p) => panel.layers.filter(Boolean).map(layer =>
    ({ ...layer(panel.x, panel.y), xAxisIndex: p, yAxisIndex: p, progressive: 0 })));
  drawn.setOption({
    animation: false,
    backgroundColor: '#fff',
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    grid: panels.map(panel => panel.box),
    xAxis: panels.map((panel, p) => ({ ...panel.x.option, gridIndex: p })),
    yAxis: panels.map((panel, p) => ({ ...panel.y.option, gridIndex: p })),
    series,
    graphic: [
      label(shortened(title, Math.floor(width / 7.4)), { left: 'center', top: 8 }, { fontSize: 13, fontWeight: 'bold' }),
      ...labels,
      ...panels.flatMap(axisTitles),
      // A figure that is pasted elsewhere takes its verdict along.
      ...report.converged ? [] : [label('not converged', { right: 12, bottom: 4 }, { fill: COLOUR.alarm, fontSize: 10 })],
    ],
    tooltip: {
      confine: true,
      formatter: ({ seriesIndex, value }) => {
        const { x, y } = panels[series[seriesIndex].xAxisIndex];
        const text = [x.from(value[0]), y.from(value[1])].map(v => typeof v === 'number' ? brief(v, 6) : v).join(', ');
        return element(document.createDocumentFragment(), 'div', '', text);
      },
    },
  });
  figure.setAttribute('aria-label', title || parent.firstChild.textContent);
  element(figure, 'button', '', dense ? 'Save PNG' : 'Save SVG').onclick = () => save(figure);
}

function axisTitles({ box, x, y }) {
  const centred = { align: 'center', verticalAlign: 'middle', fill: COLOUR.quiet };
  return [
    label(shortened(x.title, Math.floor(box.width / 6.5)), { x: box.left + box.width / 2, y: box.top + box.height + 32 }, centred),
    label(shortened(y.title, Math.floor(box.height / 6)), { x: box.left - 50, y: box.top + box.height / 2, rotation: Math.PI / 2 }, centred),
  ].filter(one => one.style.text);
}

function save(figure) {
  const svg = figure.querySelector('svg');
  const href = svg
    ? 'data:image/svg+xml,' + encodeURIComponent(new XMLSerializer().serializeToString(svg))
    : figure.querySelector('canvas').toDataURL();
  const name = figure.getAttribute('aria-label').replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60);
  Object.assign(document.createElement('a'), { href, download: name + (svg ? '.svg' : '.png') }).click();
}

/** A chart of one panel. */
function plot(parent, { title, width, height }, x, y, layers, dense = false) {
  const left = y.room ?? (y.option.show ? (y.title ? 62 : 50) : 16);
  const box = { left, top: 32, width: width - left - 18, height: height - 32 - (x.title ? 48 : 38) };
  chart(parent, { title, width, height, dense, panels: [{ box, x, y, layers }] });
}
