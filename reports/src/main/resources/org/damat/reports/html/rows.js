// One mutant in the table: its row, and the details that open below it.
const COPIED_MILLIS = 2000;

async function copyReplay(mutant, pressed) {
  try {
    await navigator.clipboard.writeText(mutant.replay);
    pressed.textContent = 'Copied';
    byId('announcement').textContent = `Copied: ${mutant.replay}`;
    setTimeout(() => (pressed.textContent = 'Copy replay'), COPIED_MILLIS);
  } catch {
    // A browser may refuse, as in the viewers of some CI servers. The user can then copy the selection.
    const row = pressed.closest('tr');
    row.querySelector('[aria-expanded="false"]')?.click();
    getSelection().selectAllChildren(row.nextSibling.querySelector('.command'));
    byId('announcement').textContent = 'The command is selected. Copy it with Ctrl+C.';
  }
}

function logLink(mutant, text, properties) {
  return mutant.log && element('a', { href: `./${mutant.log}`, ...properties }, text);
}

function detailsRow(mutant) {
  const facts = [
    ['Operator', data.operators[mutant.operator]],
    ['Evidence', mutant.evidence],
    ['Advice', mutant.advice],
    ['Requirements', mutant.requirements.join(', ')],
    ['Reused from', mutant.reused],
    ['End of log', mutant.logEnd && element('pre', {}, mutant.logEnd)],
    ['Log', logLink(mutant, mutant.log)],
    ['Replay', mutant.replay && element('pre', { className: 'command' }, mutant.replay)],
  ];
  const list = element('dl', {}, ...definitions(facts.filter(([, value]) => value)));
  return element('tr', { className: 'details' }, element('td', { colSpan: 7 }, list));
}

/** The row and, if it is open, its details. */
function mutantRows(mutant, open) {
  const { id } = mutant;
  const opener = button({ className: 'opener', ariaExpanded: String(open) }, `#${id}`);
  const copy = button({ className: 'copy', title: mutant.replay, onclick: () => copyReplay(mutant, copy) }, 'Copy replay');
  const row = tableRow([
    opener,
    mutant.item,
    element('abbr', { title: data.operators[mutant.operator] }, mutant.operator),
    mutant.change,
    element('div', {}, badge(mutant.status), ' ', soft(mutant.since)),
    mutant.killedBy && element('div', {}, mutant.killedBy, ' ', soft(`(${mutant.cause})`)),
    element('div', { className: 'actions' }, logLink(mutant, 'Log', { ariaLabel: `Log of #${id}` }), mutant.replay && copy),
  ]);
  row.className = 'mutant';
  row.onclick = (event) => {
    if (event.target.closest('.actions')) return;
    const opening = opener.ariaExpanded === 'false';
    opener.ariaExpanded = String(opening);
    if (opening) row.after(detailsRow(mutant));
    else row.nextSibling.remove();
    noteInView({ open: toggled('open', String(id)) });
  };
  return open ? [row, detailsRow(mutant)] : [row];
}
