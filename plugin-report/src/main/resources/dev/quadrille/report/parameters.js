// What the data did to the parameters: marginals, pairs and importance.

const curveOf = density => density.values.map((v, i) => [v, density.heights[i]]);

function densityLayers(density, color, opacity) {
  const curve = curveOf(density);
  return [area([[curve[0][0], 0], ...curve, [curve.at(-1)[0], 0]], color, opacity), line(curve, color === COLOUR.prior ? { color: COLOUR.quiet, width: 1, type: 'dashed' } : {})];
}

const heightScale = heights => scale('', [0, 1.06 * most(heights)], { tight: true, hidden: true });

function marginals(box, quantities) {
  const size = panelSize(quantities.length);
  for (const { name, log, prior, posterior, lower, upper } of quantities) {
    const x = scale('', [...posterior.values, ...prior?.values ?? []], { log, tight: true, ticks: size.width / 60 });
    x.option.splitLine.show = false;
    plot(box, { ...size, height: Math.min(220, size.height - 30), title: name }, x, heightScale([...posterior.heights, Math.min(1.5 * most(posterior.heights), most(prior?.heights ?? []))]), [
      ...prior ? densityLayers(prior, COLOUR.prior, 0.3) : [],
      ...densityLayers(posterior, COLOUR.posterior, 0.25),
      strokes([[[lower, 0], [upper, 0]]], COLOUR.posterior, 9),
    ]);
  }
}

/** Without samples there are no densities, and a bell curve could mislead. */
function moments(box, parameters) {
  const spans = parameters.map(({ mean, std, priorMean, priorStd }) => [-1, 0, 1].map(k => (mean + k * std - priorMean) / priorStd));
  const x = scale('distance from the prior mean, in prior standard deviations', [-1.2, 1.2, ...spans.flat()]);
  plot(box, { title: '', width: 700, height: 90 + 22 * parameters.length }, x, categories(parameters.map(one => one.name)), [
    strokes(spans.map((_, j) => [[-1, j], [1, j]]), '#d5dae0', 12),
    strokes(spans.map((span, j) => [[span[0], j], [span[2], j]]), COLOUR.posterior, 2.5),
    dots(spans.map((span, j) => [span[1], j]), COLOUR.posterior, 8),
  ]);
}

function drawParameters({ parameters, parameterCount, observations, effectiveSamples }) {
  if (!observations) return;
  const some = shown => shown.length < parameterCount ? `These are the ${shown.length} most informed of ${count(parameterCount)} parameters.` : '';
  const title = 'Prior and posterior';
  const sampled = parameters.filter(one => one.posterior);
  const measured = parameters.filter(one => Number.isFinite(one.std) && one.priorStd > 0);
  if (sampled.length) {
    const logs = sampled.some(one => one.log) ? ' On a logarithmic axis, the density is that of the logarithm.' : '';
    const few = effectiveSamples < 200 ? ` The shapes are rough: they rest on only ${effectiveSamples} effective samples.` : '';
    marginals(section(title, some(sampled) + logs + few, { prior: 'prior', band: 'posterior', '': '95% credible interval' }), sampled);
  } else if (measured.length) {
    moments(section(title, some(measured), { prior: 'prior mean ± std', line: 'posterior mean ± std' }), measured);
  }
}

function drawPredictions({ predictionDensities }) {
  if (predictionDensities.length) {
    marginals(section('Predictions', '', { band: BELIEF, '': '95% credible interval' }), predictionDensities);
  }
}

function drawPairs({ pairs, parameters }) {
  if (!(pairs?.length > 1)) return;
  const shown = pairs.map(member => ({ ...parameters[member.parameter], ...member }));
  const cell = Math.min(180, Math.floor(660 / shown.length));
  const axis = (one, labelled) => {
    const made = scale(one.name, [...one.draws, ...one.posterior.values], { log: one.log, tight: true, ticks: 4 });
    made.option.axisLabel.show = labelled;
    made.option.splitLine.show = false;
    return labelled ? made : { ...made, title: '' };
  };
  const [panels, labels] = [[], []];
  shown.forEach((row, r) => shown.forEach((column, c) => {
    const box = { left: 64 + c * cell, top: 8 + r * cell, width: cell - 12, height: cell - 12 };
    const x = axis(column, r === shown.length - 1);
    if (c < r) {
      panels.push({ box, x, y: axis(row, c === 0), layers: [dots(column.draws.map((v, i) => [v, row.draws[i]]), COLOUR.posterior, 3.2, 0.3)] });
    } else if (c === r) {
      panels.push({ box, x, y: heightScale([1.15 * most(row.posterior.heights)]), layers: densityLayers(row.posterior, COLOUR.posterior, 0.25) });
      labels.push(label(shortened(row.name, cell / 8), { x: box.left + 2, y: box.top }, { fontWeight: 'bold' }));
    } else {
      const strength = Math.abs(column.correlations[r]);
      labels.push(label(column.correlations[r].toFixed(2).replace(/^-0.00$/, '0.00').replace('-', '−'), { x: box.left + box.width / 2, y: box.top + box.height / 2 },
        { align: 'center', verticalAlign: 'middle', fontSize: 13 + 16 * strength, fill: strength < 0.3 ? COLOUR.prior : COLOUR.ink }));
    }
  }));
  const box = section('Pairs of parameters', `${count(shown[0].draws.length)} posterior draws below the diagonal, and correlations above it.`);
  chart(box, { title: '', width: 72 + cell * shown.length, height: 52 + cell * shown.length, panels, labels, dense: true });
}

const bars = (values, opacity) => x => ({
  type: 'bar', data: values.map((v, j) => [x.to(v), j]), barWidth: 12, barGap: '-100%', itemStyle: { color: COLOUR.posterior, opacity },
});

/** Bars for the largest of some values; lesser parts of them are drawn darker. */
function ranking(box, size, title, unit, names, values, parts) {
  const order = range(names.length).filter(j => Number.isFinite(values[j])).sort((a, b) => values[b] - values[a]).slice(0, 10)
    .filter((j, place) => place < 4 || values[j] > most(values) / 300);
  const x = scale(unit, [0, parts ? 1 : 1.05 * most(values)], { tight: true });
  plot(box, { title, width: size.width, height: 90 + 20 * order.length }, x, categories(order.map(j => names[j])),
    [bars(order.map(j => values[j]), parts ? 0.3 : 1), parts && bars(order.map(j => parts[j]), 1)]);
}

function drawImportance({ parameters, sobol, observations }) {
  const informed = observations && parameters.length > 1 && parameters.some(one => one.information > 0);
  if (!informed && !sobol.length) return;
  const box = section('Importance of each parameter',
    (informed ? 'Information is the Kullback–Leibler divergence of a parameter’s posterior from its prior. ' : '')
      + (sobol.length ? 'Sobol indices are its share of a prediction’s variance under the prior.' : ''),
    sobol.length ? { '': 'alone', band: 'with interactions' } : {});
  const size = panelSize(sobol.length + (informed ? 1 : 0), 3);
  if (informed) {
    ranking(box, size, 'Information from the data', 'nats', parameters.map(one => one.name), parameters.map(one => one.information));
  }
  sobol.forEach(one => ranking(box, size, one.name, 'Sobol index', one.parameters, one.total, one.firstOrder));
}
