// The view (search, filters, order, open rows, colours) lives in the address, so a link, a reload and Back all keep it.
const FILTERS = ['q', 'status', 'model', 'item', 'operator', 'requirement', 'cause', 'since'];
/** The changes that take away every filter, and what only made sense with them. */
const NO_FILTERS = Object.fromEntries([...FILTERS, 'rows', 'open'].map((name) => [name, '']));
const viewListeners = [];

const viewOf = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? '';
const viewList = (name) => viewOf(name).split(',').filter(Boolean);

/** The list under that name, with the value added or taken away. */
function toggled(name, value) {
  return [...new Set(viewList(name)).symmetricDifference(new Set([value]))].join(',');
}

function addressWith(changes, hash = location.hash) {
  const view = new URLSearchParams(hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value === '') view.delete(name);
    else view.set(name, value);
  }
  return `#${view}`;
}

function drawView() {
  viewListeners.forEach((listener) => listener());
}

/** Changes the view, as a step that Back undoes. */
function changeView(changes) {
  history.pushState(null, '', addressWith(changes));
  drawView();
}

/** Notes a small change in the address. It is no step of its own, and the caller draws it. */
function noteInView(changes) {
  history.replaceState(null, '', addressWith(changes));
}

function goTo(id) {
  byId(id)?.scrollIntoView();
  byId(id)?.querySelector('h2')?.focus({ preventScroll: true });
}

/** A link to a section. A click with a modifier key is left to the browser, which opens a new tab. */
function viewLink(changes, properties, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    changeView(changes);
    goTo(changes.at);
  };
  return element('a', { href: addressWith(changes, ''), onclick, ...properties }, ...children);
}

/** A link to the table of mutants, with only these filters. */
function filterLink(filters, properties, ...children) {
  return viewLink({ ...NO_FILTERS, ...filters, at: 'table' }, properties, ...children);
}
