// Appended to a report by BrowserTest. It lists what the page shows, a finding to a line.
{
  const findings = ['title ' + document.querySelector('h1').textContent];
  const all = selector => [...document.querySelectorAll(selector)];

  /** Whether a chart holds marks in colour: axes and labels are grey. */
  const isDrawn = figure => {
    const canvas = figure.querySelector('canvas');
    if (!canvas) {
      return [...figure.querySelectorAll('path, polygon, polyline')].some(mark =>
        /#1b62ad|#d1560f/.test(mark.getAttribute('fill') + mark.getAttribute('stroke')) && mark.getBBox().width + mark.getBBox().height > 0);
    }
    const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
    let coloured = 0;
    for (let i = 0; i < pixels.length; i += 4) coloured += Math.abs(pixels[i] - pixels[i + 2]) > 40;
    return coloured > pixels.length / 4 / 1000;
  };

  for (const section of all('#figures section')) {
    findings.push((section.querySelector('figure') ? 'section ' : 'fault: empty ') + section.querySelector('h2').textContent);
  }
  for (const figure of all('figure')) {
    if (!isDrawn(figure) || /NaN|undefined/.test(figure.innerHTML)) findings.push('fault: not drawn ' + figure.ariaLabel);
    const chart = echarts.getInstanceByDom(figure.firstChild);
    const seriesIndex = chart.getOption().series.findIndex(series => series.type === 'scatter' && series.data.length);
    if (seriesIndex >= 0) {
      chart.dispatchAction({ type: 'showTip', seriesIndex, dataIndex: 0 });
      findings.push('tooltip ' + figure.firstChild.lastChild.textContent);
      chart.dispatchAction({ type: 'hideTip' });
    }
  }
  findings.push(...all('svg text').map(text => 'label ' + text.textContent));
  if (window.ran || all('img').length) findings.push('fault: text became markup');
  findings.push(...performance.getEntriesByType('resource').map(request => 'fault: requested ' + request.name));
  document.body.dataset.findings = encodeURIComponent(findings.join('\n'));
}
