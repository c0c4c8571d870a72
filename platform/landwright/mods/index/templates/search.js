// Every mod is in the data, but only a batch of them is in the page, which keeps a keystroke cheap.
// The page's own ids have hyphens, so no mod's id can be mistaken for one.
const byId = (id) => document.getElementById(id);
const box = byId("search-box");
const list = byId("mod-cards");
const filters = byId("tag-filters");
const more = byId("show-more");
const batch = Number(list.dataset.batch);
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

const { badges, cards } = JSON.parse(byId("site-data").textContent);
const mods = cards.map(([id, page, name, description, tags, icon, hue, state, cost]) => {
  const names = [id, folded(name)];
  const words = folded([id, name, description, ...tags].join(" "));
  return { id, page, name, description, tags, icon, hue, state, cost, names, words };
});

const query = new URLSearchParams(location.search);
const chosen = new Set(query.getAll("tag").map((tag) => tag.toLowerCase()));
let found = [];

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

function card(mod) {
  const item = byId("blank-card").content.firstElementChild.cloneNode(true);
  const fill = (selector, properties) => Object.assign(item.querySelector(selector), properties);
  item.id = mod.id;
  const icon = fill(".icon", { className: `icon hue-${mod.hue}`, textContent: [...mod.name][0] });
  if (mod.icon) {
    const picture = { className: "icon", alt: "", loading: "lazy", src: `./${mod.icon}` };
    icon.replaceWith(element("img", picture));
  }
  fill("h2 a", { href: `./mods/${mod.page}`, textContent: mod.name });
  fill("h2 small", { textContent: mod.id });
  fill(".description", { textContent: mod.description });
  fill(".badge", { className: `badge ${mod.state}`, textContent: badges[mod.state] ?? "" });
  fill(".cost", { textContent: mod.cost });
  for (const tag of mod.tags) {
    const href = `./index.html?${new URLSearchParams({ tag })}`;
    item.querySelector(".tags").append(element("a", { className: "tag", href, textContent: tag }));
  }
  return item;
}

// The mod of that very name comes first, then those with the words in their names.
function matches() {
  const words = folded(box.value).split(/\s+/).filter(Boolean);
  const [whole, tags, ranks] = [words.join(" "), [...chosen], [[], [], []]];
  const hasWords = (text) => words.every((word) => text.includes(word));
  for (const mod of mods) {
    if (hasWords(mod.words) && tags.every((tag) => mod.tags.includes(tag))) {
      ranks[mod.names.includes(whole) ? 0 : mod.names.some(hasWords) ? 1 : 2].push(mod);
    }
  }
  return ranks.flat();
}

function showBatch() {
  const items = found.slice(list.children.length, list.children.length + batch).map(card);
  list.append(...items);
  more.hidden = list.children.length === found.length;
  return items;
}

function show() {
  found = matches();
  list.replaceChildren();
  showBatch();
  for (const button of filters.children) {
    button.setAttribute("aria-pressed", chosen.has(button.value));
  }
  const [some, all] = [found, mods].map((these) => these.length.toLocaleString("en"));
  const count = found.length ? `${some} of ${all}` : "No mod matches.";
  byId("search-count").textContent = box.value || chosen.size ? count : "";
}

function search() {
  show();
  const state = new URLSearchParams(box.value ? { q: box.value } : {});
  for (const tag of chosen) state.append("tag", tag);
  history.replaceState(null, "", Object.assign(new URL(location), { search: state, hash: "" }));
}

// A mod's address was once index.html#id.
function followOldLink() {
  const mod = mods.find(({ id }) => `#${id}` === location.hash);
  if (mod) location.replace(`./mods/${mod.page}`);
}

// People paste the command, so an address that a shell would act on is not filled in.
function fillAddress() {
  const address = new URL(".", location).href.slice(0, -1);
  if (/^https?:[\w/.:%~+-]+$/.test(address)) {
    byId("index-address").textContent = address;
    byId("address-hint").hidden = true;
  }
}

box.addEventListener("input", search);
filters.addEventListener("click", ({ target }) => {
  const tag = target.closest("button")?.value;
  if (tag === undefined) return;
  if (!chosen.delete(tag)) chosen.add(tag);
  search();
});
more.addEventListener("click", () => showBatch()[0].querySelector("a").focus());
addEventListener("hashchange", followOldLink);

for (const tag of chosen) {
  if (![...filters.children].some((button) => button.value === tag)) {
    filters.append(element("button", { className: "tag", value: tag, textContent: tag }));
  }
}
box.value = query.get("q") ?? "";
byId("search-tools").hidden = false;
followOldLink();
fillAddress();
show();
