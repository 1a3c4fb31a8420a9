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
  score: ([page, , , , score]) =>
    score + (/^notebooks\/\d/.test(page) ? 2000 : page === "api" ? 0 : 1000),
};
