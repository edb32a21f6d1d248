const search = document.querySelector("search");
const control = (id) => search.querySelector(`#${id}`);
const lists = [...document.querySelectorAll(".uses")];
const wereOpen = lists.map((list) => list.open);

function filter() {
  const wanted = control("wanted").value.trim().toLowerCase();
  const group = control("group")?.value;
  const onlyOdd = control("odd")?.checked;
  const isFiltered = Boolean(wanted || group || onlyOdd);
  let total = 0;
  lists.forEach((list, index) => {
    const uses = list.querySelectorAll(".use");
    let shown = 0;
    for (const use of uses) {
      use.hidden =
        (onlyOdd && !use.classList.contains("odd")) ||
        (group && use.dataset.group !== group) ||
        !use.lastElementChild.textContent.toLowerCase().includes(wanted);
      shown += !use.hidden;
    }
    const counts = isFiltered ? [shown, uses.length] : [shown];
    list.querySelector(".count").textContent = counts.map((n) => n.toLocaleString("en")).join(" of ");
    list.open = isFiltered ? shown > 0 : wereOpen[index];
    total += shown;
  });
  search.querySelector("output").value = isFiltered ? `${total.toLocaleString("en")} shown` : "";
}

// Not every browser unfolds what a link leads to, and a filter may be hiding it.
// A row of one group's chart leads to that group's uses.
function reveal(event) {
  const link = event.target.closest("a");
  if (link && control("group")) {
    control("group").value = link.closest("[data-group]")?.dataset.group ?? "";
    filter();
  }
  let element = link && document.getElementById(link.getAttribute("href").slice(1));
  while ((element = element?.parentElement.closest("details"))) {
    element.open = true;
    element.hidden = false;
  }
}

search.hidden = false;
search.addEventListener("input", filter);
document.addEventListener("click", reveal);
