// How the run went, and the order of all figures.

function drawConvergence({ convergence, tolerance }) {
  const history = key => (convergence?.[key] ?? []).map((v, i) => [convergence.solves[i], v]).filter(([solves, v]) => solves > 0 && Number.isFinite(v));
  const errors = history('errorEstimate').filter(([, error]) => error > 0);
  if (errors.length < 2) return;
  const box = section('Convergence', `The dashed line is the tolerance, ${brief(tolerance)}.`, { line: 'during the run', dot: 'at its end, with all checks' });
  const solves = errors.map(([spent]) => spent);
  const trace = (title, points, y, extra) => plot(box, { ...panelSize(2), title },
    scale('forward solves', solves, { log: most(solves) > 30 * least(solves), whole: true }), y,
    [extra, line(points.slice(0, -1)), points.length < 60 && dots(points, COLOUR.posterior, 4), dots(points.slice(-1), COLOUR.posterior, 11)]);
  trace('Estimated error', errors, scale('', [tolerance, ...errors.map(([, error]) => error)], { log: true }), level(tolerance));
  const evidence = history('logZ').filter(([spent]) => spent >= least(solves));
  if (evidence.length > 2 && report.observations) trace('log Z', evidence, scale('', evidence.map(([, logZ]) => logZ)));
}

function drawSpectrum({ spectrum }) {
  const points = spectrum.map((eigenvalue, i) => [i + 1, eigenvalue]).filter(([, eigenvalue]) => eigenvalue > 0);
  if (!points.length) return;
  const box = section('Spectrum', 'Eigenvalues of the prior-preconditioned misfit Hessian. Above the dashed line, the data outweigh the prior.');
  plot(box, { title: '', width: 620, height: 320 }, scale('direction', [0, points.length], { whole: true }), scale('eigenvalue', [1, ...spectrum], { log: true }),
    [level(1), points.length > 300 ? line(points) : dots(points, COLOUR.posterior, 5)]);
}

for (const draw of [
  drawParameters, drawMaps, ...report.grids.map(grid => () => drawGrid(grid)), drawFit,
  drawPredictedCourses, drawPredictions, drawPairs, drawImportance, drawConvergence, drawSpectrum,
]) {
  try {
    draw(report);
  } catch (error) {
    console.error(error);
    element(document.getElementById('figures'), 'p', 'caption', `A figure could not be drawn: ${error.message}`);
  }
}
