// The top of the page: the result in words, the ratios, and what changed.
const TREND_RUNS = 5;

function trend({ title, trend: points }) {
  const columns = points.slice(-TREND_RUNS).map(({ run, value, shown }) => {
    const bar = element('span', { className: 'bar', style: `height: ${2.2 * value}rem` });
    return element('li', {}, element('span', {}, shown), bar, soft(`Run ${run}`));
  });
  return columns.length < 2 ? '' : element('ol', { className: 'trend', ariaLabel: `${title}, run by run` }, ...columns);
}

function ratioCard(ratio) {
  return element(
    'div',
    { className: 'card' },
    element('h3', {}, ratio.title),
    element('p', { className: 'soft' }, ratio.question),
    element('p', { className: 'figure' }, element('strong', {}, ratio.shown), ' ', soft(ratio.change)),
    element('p', {}, ratio.counts),
    trend(ratio),
  );
}

function causeItem({ name, words, meaning, count, shown }) {
  const text = `${count} by ${words}`;
  const title = count ? filterLink({ cause: name }, {}, text) : element('strong', {}, text);
  return element('li', { className: name }, title, count ? ` (${shown})` : '', element('br'), soft(meaning));
}

function drawCauses() {
  const live = data.mutants.filter((mutant) => mutant.status === 'LIVE').length;
  const items = data.causes.map(causeItem);
  if (live) {
    const link = filterLink({ status: 'LIVE' }, {}, `${live} not at all`);
    items.push(element('li', { className: 'LIVE' }, link, element('br'), soft('Every test passed: these are the survivors.')));
  }
  byId('causes').before(shares([...data.causes.map(({ name, count }) => [name, count]), ['LIVE', live]]));
  byId('causes').append(...items);
  byId('deaths').hidden = data.causes.every(({ count }) => count === 0);
}

function drawChanges() {
  const kinds = Map.groupBy(
    data.mutants.filter((mutant) => mutant.since),
    (mutant) => mutant.since,
  );
  const links = [...kinds].flatMap(([since, mutants]) => [' ', filterLink({ since }, {}, `Show ${mutants.length} ${since}.`)]);
  const words = data.changes.join(' ') || 'There is no earlier whole run to compare with.';
  byId('changes').append(words, element('span', { className: 'only-screen' }, ...links));
}

function drawOverview() {
  document.title = data.title;
  byId('facts').append(...data.facts.map((line) => element('p', {}, line)));
  byId('assessment').classList.add(data.assessment.worst);
  byId('headline').append(data.assessment.headline);
  byId('next').append(data.assessment.nextStep);
  drawChanges();
  byId('remarks').append(
    ...data.gates.map(({ met, words }) => element('li', { className: met ? 'KILLED' : 'LIVE' }, words)),
    ...data.remarks.map((remark) => element('li', { className: 'NOT_APPLIED' }, remark)),
  );
  byId('ratios').append(...data.ratios.map(ratioCard));
  drawCauses();
}
