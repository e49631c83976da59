// What all parts of the page share: the data, and ways to make elements.
const data = JSON.parse(document.getElementById('data').textContent);
/** From the one that needs attention most. */
const STATUSES = ['LIVE', 'NOT_APPLIED', 'NOT_COVERED', 'ERROR', 'PENDING', 'KILLED', 'WAIVED', 'INVALID'];
/** Functions that draw a part of the page anew. Each takes whether the page is being printed. */
const redrawForPrint = [];

const byId = (id) => document.getElementById(id);
const inWords = (status) => status.toLowerCase().replace('_', ' ');

/** Makes an element. A string among the children becomes text, never markup, and an empty one is left out. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== ''));
  return made;
}

const soft = (text) => text && element('span', { className: 'soft' }, text);
const badge = (status, text = inWords(status)) => element('span', { className: `badge ${status}` }, text);
const button = (properties, ...children) => element('button', { type: 'button', ...properties }, ...children);
const tableRow = (cells) => element('tr', {}, ...cells.map((cell) => element('td', {}, cell)));
const definitions = (pairs) => pairs.flatMap(([term, text]) => [element('dt', {}, term), element('dd', {}, text)]);

/** Replaces the children, which may be more than one call can take as arguments. */
function fill(container, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  container.replaceChildren(fragment);
}

/** [status, count] for each status that occurs. */
function tally(mutants) {
  const found = Map.groupBy(mutants, (mutant) => mutant.status);
  return STATUSES.filter((status) => found.has(status)).map((status) => [status, found.get(status).length]);
}

/** A bar of coloured parts, from [class name, count]. The same counts always stand beside it as text. */
function shares(counts) {
  const parts = counts.filter(([, count]) => count > 0);
  const spans = parts.map(([name, count]) => element('span', { className: name, style: `flex: ${count}` }));
  return element('span', { className: 'shares' }, ...spans);
}

/** Draws the start of a long list, with a button for more. Paper gets all of it. */
function longList(container, things, step, draw) {
  let shown = step;
  const more = button({ className: 'more' });
  const redraw = (printing) => {
    fill(container, things.slice(0, printing ? things.length : shown).map((thing) => draw(thing, printing)));
    more.hidden = shown >= things.length;
    more.textContent = `Show more (${things.length - shown} left)`;
  };
  more.onclick = () => {
    const firstNew = shown;
    shown += Math.max(step, shown);
    redraw(false);
    container.children[firstNew].querySelector('a')?.focus();
  };
  (container.closest('table') ?? container).after(more);
  redrawForPrint.push(redraw);
  redraw(false);
}
