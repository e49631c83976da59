// The sections that are a list or a table: what the tests miss, requirements, waivers, tests, terms and facts.
function suggestionItem(status, { subject, counts, text }) {
  const filters = { status, [status === 'NOT_COVERED' ? 'model' : 'item']: subject };
  const title = element('div', {}, filterLink(filters, {}, subject), ' ', badge(status, counts));
  return element('li', {}, title, element('p', {}, text));
}

function drawGap({ status, title, explanation, suggestions }) {
  const section = byId(status);
  const list = section.querySelector('ol');
  section.hidden = !suggestions.length;
  section.querySelector('h2').append(title);
  section.querySelector('p').append(explanation);
  longList(list, suggestions, status === 'LIVE' ? 10 : 5, (suggestion) => suggestionItem(status, suggestion));
}

/** Fills the table of a section, which is hidden if it has no rows. */
function drawTable(id, things, cellsOf) {
  const titles = [...byId(id).querySelectorAll('th')].map((header) => header.textContent);
  byId(id).hidden = !things.length;
  longList(byId(id).querySelector('tbody'), things, 25, (thing) => {
    const row = tableRow(cellsOf(thing).map((cell) => (typeof cell === 'number' ? String(cell) : cell)));
    // A narrow screen has no room for the header, and shows each cell's title beside it.
    [...row.cells].forEach((cell, at) => (cell.dataset.title = titles[at]));
    return row;
  });
}

function requirementCells({ id, score, counts, tests, ofItsTests }) {
  const ownScore = ofItsTests === 'NA' ? '' : `, which kill ${ofItsTests} of the mutants that they apply`;
  return [filterLink({ requirement: id }, {}, id), element('strong', {}, score), counts, tests.join(', ') + ownScore];
}

function drawSections() {
  const withStatus = (status) => data.mutants.filter((mutant) => mutant.status === status);
  const mutantLink = ({ id }) => filterLink({ q: `#${id}`, open: id }, {}, `#${id}`);
  data.gaps.forEach(drawGap);
  drawTable('errors', withStatus('ERROR'), (mutant) => [mutantLink(mutant), mutant.item, mutant.evidence]);
  drawTable('requirements', data.requirements, requirementCells);
  drawTable('waivers', withStatus('WAIVED'), (mutant) => [mutantLink(mutant), mutant.item, mutant.change, mutant.waiver]);
  drawTable('matrix', data.tests, (test) => [
    test.name,
    test.applied,
    test.kills,
    test.uniqueKills.length,
    test.needed ? 'yes' : 'no',
  ]);
  byId('status-terms').append(...definitions(STATUSES.map((status) => [badge(status), data.statuses[status]])));
  byId('operator-terms').append(...definitions(Object.entries(data.operators)));
  byId('about-facts').append(...definitions(data.about.map(({ name, value }) => [name, value])));
}
