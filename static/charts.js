// Draws each <canvas data-chart="KEY"> from the data that reviewloop/trends/charts.py puts in the page.

const source = document.getElementById("charts");
const charts = source ? JSON.parse(source.textContent) : {};

// Colours that stay apart for colour-blind readers. Lines also differ in their dashes and points.
const SERIES = ["#3b6fe0", "#12a07a", "#e08a00", "#d6452f", "#b060b8", "#4aa8d8", "#8a8f9c"];
const SHAPES = ["circle", "rect", "triangle", "rectRot", "star", "crossRot", "cross"];
const DASHES = [[], [8, 3], [5, 5], [2, 3]];

function colour(token) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${token})`;
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;

// Shades the period before, and marks alerts, new versions and new models.
const timeAxis = ({ earlier, marks }) => ({
  id: "timeAxis",
  beforeDraw({ ctx, chartArea: { left, right, top, height }, scales: { x } }) {
    ctx.save();
    ctx.font = `11px ${Chart.defaults.font.family}`;
    if (earlier) {
      ctx.fillStyle = colour("sunken");
      ctx.fillRect(left, top, (x.getPixelForValue(earlier - 1) + x.getPixelForValue(earlier)) / 2 - left, height);
    }
    ctx.fillStyle = Chart.defaults.color;
    if (earlier) ctx.fillText("before", left + 6, top + 13);
    // An alert's label is placed first. One that would overlap another is left out.
    const taken = [];
    for (const { index, label, isAlert } of marks.toSorted((a, b) => b.isAlert - a.isAlert)) {
      const at = x.getPixelForValue(index);
      const { width } = ctx.measureText(label);
      const start = Math.min(at, right - width);
      ctx.fillStyle = isAlert ? colour("bad") : Chart.defaults.color;
      ctx.fillRect(at, top - 4, 1, height + 4);
      if (taken.some(([from, to]) => start < to + 4 && from < start + width + 4)) continue;
      ctx.fillText(label, start, top - 7);
      taken.push([start, start + width]);
    }
    ctx.restore();
  },
});

function draw(canvas) {
  Chart.defaults.color = colour("muted");
  Chart.defaults.borderColor = colour("line");
  Chart.getChart(canvas)?.destroy();
  const data = charts[canvas.dataset.chart];
  // Two criteria may fail on the very same runs. The lower line is then wider, so that both show.
  const isHidden = ({ values }, index) => data.series.slice(0, index).some((other) => `${other.values}` === `${values}`);
  const datasets = data.series.map((series, index) => ({
    label: series.name,
    data: series.values,
    series,
    borderColor: SERIES[index % SERIES.length],
    backgroundColor: SERIES[index % SERIES.length],
    ...(data.overTime ? { borderWidth: 2, borderDash: DASHES[index % DASHES.length], pointRadius: 3, pointHitRadius: 10, pointStyle: SHAPES[index % SHAPES.length], clip: 6 } : { borderRadius: 3, maxBarThickness: 48 }),
    ...(data.overTime && isHidden(series, index) && { borderWidth: 6, borderDash: [], borderColor: `${SERIES[index % SERIES.length]}40` }),
  }));
  const [first] = data.series;
  if (!data.overTime && first.before.some(Boolean)) {
    const label = data.series.length > 1 ? `${first.name}, before` : "The period before";
    datasets.unshift({ label, data: first.before, backgroundColor: colour("edge"), borderRadius: 3, maxBarThickness: 48 });
  }
  const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
  const shown = (value) => (data.percent ? percent.format(value) : value);

  new Chart(canvas, {
    type: data.overTime ? "line" : "bar",
    data: { labels: data.labels, datasets },
    plugins: data.overTime ? [timeAxis(data)] : [],
    options: {
      interaction: { mode: "nearest" },
      layout: { padding: { top: data.overTime ? 20 : 0 } },
      scales: {
        x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 16 } },
        y: { beginAtZero: true, ticks: { maxTicksLimit: 6, callback: shown, precision: data.percent ? undefined : 0 } },
      },
      plugins: {
        legend: { position: "bottom", align: "start", labels: { usePointStyle: true, boxHeight: 7, padding: 6, font: { size: 11 } } },
        tooltip: {
          callbacks: {
            label: ({ dataset, dataIndex, raw }) => `${dataset.label}: ${dataset.series?.texts[dataIndex] ?? shown(raw)}`,
            footer: ([point]) => data.marks.find(({ index }) => index === point.dataIndex)?.texts,
          },
        },
      },
      onHover({ x }, points, chart) {
        canvas.style.cursor = points.length ? "pointer" : "";
        const mark = data.marks.find(({ index }) => Math.abs(chart.scales.x.getPixelForValue(index) - x) < 12);
        canvas.title = mark && !points.length ? mark.texts.join("\n") : "";
      },
      onClick(_, [point]) {
        const [query, measure] = (point && datasets[point.datasetIndex].series?.links[point.index]) ?? [];
        if (measure) location.href = `${source.dataset.runs}?${query}&measure=${encodeURIComponent(measure)}`;
      },
    },
  });
}

// A canvas keeps the colours that it was drawn in, so it is drawn anew for paper and for another colour scheme.
const drawAll = () => document.querySelectorAll("canvas[data-chart]").forEach(draw);
for (const query of ["print", "(prefers-color-scheme: dark)"]) matchMedia(query).addEventListener("change", drawAll);
drawAll();
