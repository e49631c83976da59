// Each message as a strip of its fields.
const MOST_FIELDS = 400;
/** A message with more fields is drawn in lines that wrap, and not to scale. */
const MOST_FIELDS_TO_SCALE = 8;

function fieldBox(mutants) {
  const counts = tally(mutants);
  const words = counts.map(([status, count]) => `${count} ${inWords(status)}`);
  return filterLink(
    { item: mutants[0].item },
    { className: `field ${counts[0][0]}`, title: `${mutants[0].item}: ${words.join(', ')}` },
    element('strong', {}, mutants[0].label),
    element('small', {}, words.map((each) => each.replaceAll(' ', '\u00a0')).join(', ')),
    shares(counts),
  );
}

/** A column for each stretch between two edges of fields. Fields that overlap fall into further rows. */
function layOutToScale(strip, extents) {
  const edges = [...new Set([0, ...extents.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  extents.forEach(({ start, end }, at) => {
    strip.children[at].style.gridColumn = end ? `${edges.indexOf(start) + 1} / ${edges.indexOf(end) + 1}` : '1 / -1';
  });
  const columns = edges.slice(1).map((edge, at) => {
    if (extents.some(({ start, end }) => start < edge && end >= edge)) {
      return `minmax(min-content, ${edge - edges[at]}fr)`;
    }
    strip.append(element('span', { className: 'gap', title: 'No row targets this', style: `grid-column: ${at + 1}` }));
    return '1.5rem';
  });
  strip.style.gridTemplateColumns = columns.join(' ');
  strip.classList.add('to-scale');
}

function messageStrip([model, mutants], printing) {
  // A fault of the whole message has no extent, and comes last.
  const position = ([{ strip }]) => (strip.end ? strip.start : Number.MAX_SAFE_INTEGER);
  const all = [...Map.groupBy(mutants, ({ item, strip }) => `${item} ${strip.start} ${strip.end}`).values()];
  const fields = all.sort((one, other) => position(one) - position(other)).slice(0, printing ? all.length : MOST_FIELDS);
  const strip = element('div', { className: 'strip' });
  fill(strip, fields.map(fieldBox));
  if (fields.length <= MOST_FIELDS_TO_SCALE) {
    layOutToScale(
      strip,
      fields.map(([mutant]) => mutant.strip),
    );
  }
  const title = all.length > fields.length ? `${model} (first ${fields.length} items)` : model;
  return element('div', { className: 'message' }, element('h3', {}, title), strip);
}

function drawMessages() {
  longList(byId('strips'), [...Map.groupBy(data.mutants, (mutant) => mutant.model)], 10, messageStrip);
}
