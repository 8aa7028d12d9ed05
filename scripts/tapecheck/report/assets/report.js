// Plotly reads markup in its labels, so no delivered text is passed to it: captions are in the page.
const BLUE = "#2f6db5", GREEN = "#2e9068", RED = "#c62828";
const SERIES = {
  trades: [["trades", BLUE], [null, BLUE]],
  quotes: [["bid", BLUE], ["ask", GREEN]],
  daily_bars: [["low", BLUE], ["high", GREEN]],
};

const utc = (ms) => new Date(ms).toISOString().slice(0, -1);

function trace(points, name, style) {
  const shown = points ?? [];
  return { x: shown.map(([ms]) => utc(ms)), y: shown.map(([, value]) => value), name: name ?? "", showlegend: !!name, ...style };
}

function flagged(points) {
  return trace(points, "flagged", { mode: "markers", marker: { color: RED, size: 9, symbol: "x" } });
}

function bands(spans, name, color) {
  return (spans ?? []).map(([from, to], index) => ({
    type: "rect", yref: "paper", x0: utc(from), x1: utc(to), y0: 0, y1: 1, layer: "below",
    fillcolor: color, line: { width: 1, color }, name, showlegend: index === 0,
  }));
}

function draw(element, traces, layout) {
  Plotly.newPlot(element, traces, {
    margin: { l: 55, r: 10, t: 24, b: 40 },
    font: { family: "system-ui, sans-serif", size: 11 },
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" },
    ...layout,
  }, { responsive: true, displayModeBar: false });
}

function drawPrices(element, chart) {
  const mode = chart.shown === "daily_bars" ? "lines+markers" : "markers";
  const prices = [chart.lows, chart.highs].map((points, index) => {
    const [name, color] = SERIES[chart.shown][index];
    return trace(points, name, { mode, marker: { color, size: 4 }, line: { color, width: 1 } });
  });
  const priceless = chart.priceless?.map((ms) => [ms, ms]);
  draw(element, [...prices, flagged(chart.flagged)], {
    xaxis: { type: "date", range: chart.span.map(utc) },
    shapes: [
      ...bands(chart.halts, "halt", "rgba(90,100,115,0.22)"),
      ...bands(chart.stretches, "flagged stretch", "rgba(198,40,40,0.16)"),
      ...bands(priceless, "flagged, no price", RED),
    ],
  });
}

function drawDrift(element, chart) {
  const history = trace(chart.points, null, { mode: "lines+markers", marker: { color: BLUE, size: 4 }, line: { width: 1 } });
  draw(element, [history, flagged(chart.flagged)], { showlegend: false, yaxis: { rangemode: "tozero" } });
}

// Charts are drawn as they come into view: two hundred at once would take many seconds.
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    watcher.unobserve(target);
    if (target.dataset.prices) drawPrices(target, JSON.parse(target.dataset.prices));
    else drawDrift(target, JSON.parse(target.dataset.drift));
  }
}, { rootMargin: "1500px" });
document.querySelectorAll(".chart").forEach((element) => watcher.observe(element));
