// Sphinx's usual weights, and then an order: lessons, other pages, and modules last.
var Scorer = {
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
  score(result) {
    const [page, title, , , score, , kind] = result;
    // Sphinx lists a page once for each anchor, so a row for a whole page has none.
    if (kind !== "object" && !title.includes(" > ")) result[2] = "";
    return score + (/^notebooks\/\d/.test(page) ? 2000 : page === "api" ? 0 : 1000);
  },
};
