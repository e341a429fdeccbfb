// Colour maps of values on triangles. A surface is { x, y, corners }, with a value for each node or for each cell.

const PALETTE = {
  mean: ['#440154', '#46327e', '#365c8d', '#277f8e', '#1fa187', '#4ac16d', '#a0da39', '#fde725'],
  signed: ['#1d4f91', '#5f9bcf', '#c4dcee', '#f6f5f2', '#f8cdb4', '#dd7a5b', '#a3191f'],
  std: ['#fff6dd', '#fbcf8c', '#f29a5c', '#d85f5c', '#9f336c', '#5c1c66', '#1e0f3d'],
};

/** 256 colours as [red, green, blue, alpha]. */
function shades(palette) {
  const stops = palette.map(hex => [1, 3, 5].map(at => parseInt(hex.substr(at, 2), 16)));
  return range(256).map(i => {
    const place = i / 255.001 * (stops.length - 1);
    const [a, b] = stops.slice(Math.floor(place));
    return [...a.map((v, channel) => v + (place % 1) * (b[channel] - v)), 255];
  });
}

function bitmap(width, height, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const image = new ImageData(width, height);
  paint(image.data);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

/** Paints each triangle, with the shares (from 0 to 1) linear between its corners. */
function painted({ x, y, corners }, shares, onCells, colours, width, height) {
  const [left, right, bottom, top] = [least(x), most(x), least(y), most(y)];
  const us = x.map(v => (v - left) / (right - left) * width - 0.5);
  const vs = y.map(v => (top - v) / (top - bottom) * height - 0.5);
  return bitmap(width, height, pixels => {
    for (let cell = 0; 3 * cell < corners.length; cell++) {
      const [a, b, c] = corners.slice(3 * cell, 3 * cell + 3);
      const twiceArea = (us[b] - us[a]) * (vs[c] - vs[a]) - (us[c] - us[a]) * (vs[b] - vs[a]);
      for (let v = Math.ceil(Math.min(vs[a], vs[b], vs[c])); v <= Math.max(vs[a], vs[b], vs[c]); v++) {
        for (let u = Math.ceil(Math.min(us[a], us[b], us[c])); u <= Math.max(us[a], us[b], us[c]); u++) {
          const towardB = ((u - us[a]) * (vs[c] - vs[a]) - (us[c] - us[a]) * (v - vs[a])) / twiceArea;
          const towardC = ((us[b] - us[a]) * (v - vs[a]) - (u - us[a]) * (vs[b] - vs[a])) / twiceArea;
          const share = onCells ? shares[cell] : shares[a] + towardB * (shares[b] - shares[a]) + towardC * (shares[c] - shares[a]);
          if (Math.min(towardB, towardC, 1 - towardB - towardC) > -1e-9 && Number.isFinite(share)) {
            pixels.set(colours[Math.max(0, Math.min(255, Math.round(255 * share)))], 4 * (v * width + u));
          }
        }
      }
    }
  });
}

const picture = (image, { left, top, width, height }) => ({ type: 'image', silent: true, x: left, y: top, style: { image, width, height } });

/** One map with its colour bar. Zero is white where the values reach well to both sides of it. */
function colourMap(box, width, { title, surface, values, onCells, spread, names = ['x', 'y'], equalUnits, sensors = [] }) {
  if (!known(values).length) return;
  const [low, high] = [least(values), most(values)];
  const signed = !spread && -low > high / 3 && high > -low / 3;
  const bar = scale('', signed ? [-Math.max(-low, high), Math.max(-low, high)] : values, { tight: true });
  const colours = shades(PALETTE[spread ? 'std' : signed ? 'signed' : 'mean']);
  const [x, y] = [surface.x, surface.y].map((places, a) => scale(names[a], places, { tight: true }));
  const room = width - 160;
  const ratio = equalUnits ? Math.max(0.15, Math.min(6, (most(surface.y) - least(surface.y)) / (most(surface.x) - least(surface.x)))) : 0.8;
  const map = { left: 62, top: 32, width: Math.round(room / Math.max(1, ratio)), height: Math.round(room * Math.min(1, ratio)) };
  const strip = { ...map, left: map.left + map.width + 14, width: 12 };
  const shares = values.map(v => (bar.to(v) - bar.min) / (bar.max - bar.min));
  [x, y, bar].forEach(axis => axis.option.splitLine.show = false);
  Object.assign(bar.option, { position: 'right', axisLine: { show: false, onZero: false } });
  chart(box, {
    title: title + bar.title, width, height: map.height + 80, dense: true,
    labels: [
      picture(painted(surface, shares, onCells, colours, 2 * map.width, 2 * map.height), map),
      picture(bitmap(1, 256, pixels => pixels.set([...colours].reverse().flat())), strip),
    ],
    panels: [
      { box: map, x, y, layers: [(...axes) => ({ ...dots(sensors)(...axes), itemStyle: { color: '#fff', borderColor: COLOUR.ink, opacity: 1 } })] },
      { box: strip, x: scale('', [0, 1], { hidden: true }), y: { ...bar, title: '' }, layers: [] },
    ],
  });
}

function drawMaps({ maps, meshes, grids, fieldCount, data }) {
  if (!maps.length) return;
  const places = new Map(rowsOf(data).filter(row => Number.isFinite(row.at.get('x') + row.at.get('y'))).map(row => [describe(row, ['x', 'y']), [row.at.get('x'), row.at.get('y')]]));
  const sensors = places.size <= 200 ? [...places.values()] : [];
  const notes = [...new Set(maps.map(fieldCaption))].filter(Boolean)
    .map(note => (maps.every(field => fieldCaption(field) === note) ? '' : maps.filter(field => fieldCaption(field) === note).map(field => field.name).join(', ') + ': ') + note);
  if (maps.length + grids.length < fieldCount) notes.push(`The report shows ${maps.length + grids.length} of ${count(fieldCount)} fields.`);
  const box = section('Fields', [sensors.length ? 'Dots mark where the data were measured.' : '', ...notes].join(' '));
  for (const field of maps) {
    for (const [component, title] of [['mean', 'mean'], ['std', 'standard deviation']].filter(([key]) => field[key])) {
      colourMap(box, PAGE_WIDTH / 2, {
        title: `${field.name}: ${title}`, surface: meshes[field.mesh], values: field[component],
        onCells: field.onCells, spread: component === 'std', equalUnits: true, sensors,
      });
    }
  }
}

/** Maps over two of a grid's axes, for the first few combinations of the others. */
function gridMaps(box, rows, first, second) {
  const names = [first, second].sort((a, b) => (a === 'y') - (b === 'y'));
  const found = groups(rows, names);
  for (const group of found.slice(0, 6)) {
    const sorted = [...group.rows].sort((a, b) => a.at.get(names[0]) - b.at.get(names[0]) || a.at.get(names[1]) - b.at.get(names[1]));
    const [x, y] = names.map(name => sorted.map(row => row.at.get(name)));
    const n = x.lastIndexOf(x[0]) + 1;
    const corners = range(sorted.length - n).filter(i => (i + 1) % n).flatMap(i => [i, i + n, i + n + 1, i, i + n + 1, i + 1]);
    for (const [component, title] of [['mean', 'mean'], ['std', 'standard deviation']]) {
      colourMap(box, PAGE_WIDTH / 2, {
        title: (group.title && group.title + ': ') + title, surface: { x, y, corners }, values: sorted.map(row => row[component]),
        spread: component === 'std', names, equalUnits: names.join() === 'x,y',
      });
    }
  }
  if (found.length > 6) element(box, 'p', 'caption', `These are the first 6 of ${count(found.length)} pairs of maps.`);
}
