// Draws each <canvas data-chart="ID"> from the JSON in the element with that id.

function colour(token) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${token})`;
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

Chart.defaults.color = colour("muted");
Chart.defaults.borderColor = colour("line");
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;

for (const canvas of document.querySelectorAll("canvas[data-chart]")) {
  const rows = JSON.parse(document.getElementById(canvas.dataset.chart).textContent);
  const bar = (label, key, token) => ({ label, data: rows.map((row) => row[key]), backgroundColor: colour(token), borderRadius: 3 });
  new Chart(canvas, {
    type: "bar",
    data: {
      labels: rows.map((row) => row.criterion),
      datasets: [bar("Failed at first", "failed_first", "accent"), bar("Left open", "open", "bad")],
    },
    options: { scales: { y: { ticks: { precision: 0 } }, x: { grid: { display: false } } } },
  });
}
