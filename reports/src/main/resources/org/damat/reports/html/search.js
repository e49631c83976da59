// Which mutants the view shows, and in which order.
const collator = new Intl.Collator('en', { numeric: true });

/** For each filter that has a list to choose from, the values of a mutant. */
const CHOICES = {
  model: (mutant) => [mutant.model],
  item: (mutant) => [mutant.item],
  operator: (mutant) => [mutant.operator],
  requirement: (mutant) => mutant.requirements,
  cause: (mutant) => [mutant.cause],
  since: (mutant) => [mutant.since],
};

const byText = (key) => (one, other) => collator.compare(one[key], other[key]);
const ORDERS = new Map([
  ['id', (one, other) => one.id - other.id],
  ['item', byText('item')],
  ['operator', byText('operator')],
  ['change', byText('change')],
  ['status', (one, other) => STATUSES.indexOf(one.status) - STATUSES.indexOf(other.status)],
  ['killedBy', (one, other) => !one.killedBy - !other.killedBy || collator.compare(one.killedBy, other.killedBy)],
]);

let searchIndex;

/** It is made at the first search, so that the page opens sooner. */
function indexForSearch() {
  const entries = data.mutants.map((mutant) => {
    const { id, item, model, requirements, operator, change, status, killedBy, evidence } = mutant;
    const names = [`#${id}`, item, model, operator, ...requirements].map((name) => name.toLowerCase());
    return { names, text: [...names, change, status, inWords(status), killedBy, evidence].join(' ').toLowerCase() };
  });
  return { entries, names: new Set(entries.flatMap((entry) => entry.names)) };
}

/** A word that is the whole of a name means just that one: M1 is not M10, and VAT is not FVAT. */
function searchFor(query) {
  if (!query) return () => true;
  const { entries, names } = (searchIndex ??= indexForSearch());
  const words = names.has(query) ? [query] : query.split(/\s+/);
  return ({ id }) => words.every((word) => (names.has(word) ? entries[id].names : entries[id].text).includes(word));
}

/** The mutants that pass every filter but that of the status. */
function candidates() {
  const matches = searchFor(viewOf('q').toLowerCase().trim());
  const chosen = Object.keys(CHOICES)
    .map((name) => [CHOICES[name], viewOf(name)])
    .filter(([, value]) => value);
  const isChosen = (mutant) => chosen.every(([valuesOf, value]) => valuesOf(mutant).includes(value));
  return data.mutants.filter(isChosen).filter(matches);
}

/** By default survivors come first. A "-" before the column turns its order round. */
function currentOrder() {
  const column = viewOf('sort').replace(/^-/, '');
  return ORDERS.has(column) ? { column, descending: viewOf('sort') !== column } : { column: 'status', descending: false };
}

/** Mutants that are equal in the column stay in the order of their ids. */
function sorted(mutants) {
  const { column, descending } = currentOrder();
  const compare = ORDERS.get(column);
  return mutants.toSorted(descending ? (one, other) => compare(other, one) : compare);
}
