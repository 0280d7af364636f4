// A click on a table's header sorts its rows, and a second click reverses them.
function sortRows(header) {
  const body = header.closest("table").tBodies[0];
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign === 1 ? "ascending" : "descending";
  const rows = Array.from(body.rows).sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[header.cellIndex]);
    if (!header.classList.contains("number")) return sign * a.textContent.localeCompare(b.textContent);
    if (!a.dataset.value || !b.dataset.value) return !a.dataset.value - !b.dataset.value;
    return sign * (a.dataset.value - b.dataset.value);
  });
  body.append(...rows);
}

// Plotly's camera would save the page's theme and width, which may be dark and a phone's.
function saveChart(chart) {
  const layout = structuredClone(chart.layout);
  layout.paper_bgcolor = layout.plot_bgcolor = "white";
  layout.font.color = "black";
  const file = { format: "svg", filename: layout.meta, width: 800, height: layout.height };
  window.Plotly.downloadImage({ data: chart.data, layout }, file);
}

function onClick(event) {
  const header = event.target.closest(".table thead th");
  if (header) sortRows(header);
  if (event.target.closest(".modebar-btn")) {
    event.stopPropagation();
    saveChart(event.target.closest(".js-plotly-plot"));
  }
}

// Streamlit may run this script again.
if (!window.cscoreListens) document.addEventListener("click", onClick, true);
window.cscoreListens = true;
