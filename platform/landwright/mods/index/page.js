const search = document.getElementById("search-box");
const mods = [...document.querySelectorAll("section")];

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const mod of mods) {
    const text = mod.dataset.words.toLowerCase();
    mod.hidden = !words.every((word) => text.includes(word));
  }
  const shown = mods.filter((mod) => !mod.hidden).length;
  document.querySelector("nav").hidden = words.length > 0;
  document.getElementById("search-count").textContent = !words.length
    ? ""
    : shown
      ? `${shown} of ${mods.length}`
      : "No mod has those words.";
}

for (const tag of document.querySelectorAll(".tag")) {
  tag.disabled = false;
  tag.addEventListener("click", () => {
    search.value = tag.textContent;
    filter();
    search.scrollIntoView({ block: "nearest" });
  });
}
search.addEventListener("input", filter);
search.parentNode.hidden = false;
filter();
