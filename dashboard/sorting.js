// A click on a table's header sorts its rows, and a second click reverses them.
function sortRows(event) {
  const header = event.target.closest(".table thead th");
  if (!header) return;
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

// Streamlit may run this script again.
if (!window.sortsTables) document.addEventListener("click", sortRows);
window.sortsTables = true;
