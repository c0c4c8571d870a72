const byId = (id) => document.getElementById(id);
const [head, ...rows] = document.querySelector("table").rows;
const ids = rows.map((row) => row.cells[0].textContent);

function filter() {
  const words = byId("mods").value.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (mods, word) => mods.some((id) => (ids.includes(word) ? id === word : id.includes(word)));
  const articles = [...document.querySelectorAll("article")];
  for (const article of articles) {
    const chosen = (name) => !byId(name)?.value || byId(name).value === article.dataset[name];
    const mods = article.dataset.mods.split(" ");
    article.hidden = !(words.every((word) => has(mods, word)) && ["severity", "kind", "change"].every(chosen));
  }
  byId("count").textContent = `${articles.filter((one) => !one.hidden).length} of ${articles.length}`;

  const hidden = rows.map((row) => byId("troubled").checked && row.dataset.status === "passed");
  rows.forEach((row, n) => (row.hidden = hidden[n]));
  for (const row of [head, ...rows.filter((row) => !row.hidden)]) {
    hidden.forEach((hide, n) => (row.cells[n + 1].hidden = hide));
  }
}

function pairAt(cell) {
  return [...new Set([ids[cell.parentNode.rowIndex - 1], ids[cell.cellIndex - 1]])];
}

byId("matrix").addEventListener("mouseover", ({ target }) => {
  if (target.tagName === "TD") target.title = `${pairAt(target).join(" + ")}: ${target.className}`;
});
byId("matrix").addEventListener("click", ({ target }) => {
  if (target.tagName !== "TD") return;
  byId("mods").value = pairAt(target).join(" ");
  filter();
  byId("count").scrollIntoView({ block: "nearest" });
});
byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("change", filter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("filters").addEventListener("reset", () => setTimeout(filter));
filter();
