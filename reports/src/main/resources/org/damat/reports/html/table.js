// The table of mutants and its controls. They only change the view, and are drawn from it.
const ROWS_AT_A_TIME = 100;
const search = byId('search');
const sortButtons = [...byId('mutants').querySelectorAll('th button')];
const selects = [...byId('table').querySelectorAll('select')];

const changeFilter = (changes) => changeView({ ...changes, rows: '', at: 'table' });
const rowLimit = () => Math.max(ROWS_AT_A_TIME, Number.parseInt(viewOf('rows')) || 0);

function filtersInWords() {
  const named = FILTERS.filter(viewOf).map((name) => `${name === 'q' ? 'search' : name}: ${viewOf(name)}`);
  return named.length ? `Only mutants with ${named.join('; ')}` : '';
}

/** A status's count is that of the rows which choosing it would show. */
function drawControls(mutants) {
  const counts = new Map(tally(mutants));
  for (const chip of byId('statuses').children) {
    chip.textContent = `${counts.get(chip.value) ?? 0} ${inWords(chip.value)}`;
    chip.ariaPressed = String(viewList('status').includes(chip.value));
  }
  for (const select of selects) {
    const value = viewOf(select.name);
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
    select.value = value;
    select.parentElement.hidden = select.length === 1;
  }
  const { column, descending } = currentOrder();
  for (const header of sortButtons) {
    header.parentElement.ariaSort = header.value !== column ? null : descending ? 'descending' : 'ascending';
  }
  if (search.value !== viewOf('q')) search.value = viewOf('q');
  byId('clear').disabled = ![...FILTERS, 'sort'].some(viewOf);
  byId('filters').textContent = filtersInWords();
}

function drawRows(printing = false) {
  const mutants = candidates();
  const statuses = viewList('status');
  const found = sorted(mutants.filter((mutant) => !statuses.length || statuses.includes(mutant.status)));
  const shown = printing ? found : found.slice(0, rowLimit());
  const open = new Set(viewList('open'));
  drawControls(mutants);
  fill(
    byId('rows'),
    shown.flatMap((mutant) => mutantRows(mutant, printing || open.has(String(mutant.id)))),
  );
  byId('count').textContent = `${found.length} of ${data.mutants.length} mutants`;
  byId('nothing').hidden = found.length > 0;
  byId('more-rows').hidden = shown.length === found.length;
  byId('more-rows').textContent = `Show more (${found.length - shown.length} left)`;
}

function showMoreRows() {
  const firstNew = rowLimit();
  noteInView({ rows: firstNew + ROWS_AT_A_TIME });
  drawRows();
  byId('rows').querySelectorAll('.opener')[firstNew].focus();
}

/** All that is typed in one go is one step for Back. */
function followTyping() {
  let typing = false;
  const endTyping = () => (typing = false);
  search.onblur = endTyping;
  addEventListener('popstate', endTyping);
  search.oninput = () => {
    if (typing) {
      noteInView({ q: search.value, rows: '' });
      drawRows();
    } else {
      changeFilter({ q: search.value });
    }
    typing = true;
  };
}

function setUpTable() {
  for (const [status] of tally(data.mutants)) {
    const onclick = () => changeFilter({ status: toggled('status', status) });
    byId('statuses').append(button({ className: `chip ${status}`, value: status, title: data.statuses[status], onclick }));
  }
  for (const select of selects) {
    // There are too many data items for a list. One is chosen by a link, and is then listed.
    const values = select.name === 'item' ? [] : [...new Set(data.mutants.flatMap(CHOICES[select.name]))];
    for (const value of values.filter(Boolean).sort(collator.compare)) select.add(new Option(value, value));
    select.onchange = () => changeFilter({ [select.name]: select.value });
  }
  for (const header of sortButtons) {
    header.onclick = () => {
      const { column, descending } = currentOrder();
      changeFilter({ sort: (column === header.value && !descending ? '-' : '') + header.value });
    };
  }
  byId('clear').onclick = () => {
    changeFilter({ ...NO_FILTERS, sort: '' });
    search.focus();
  };
  byId('more-rows').onclick = showMoreRows;
  followTyping();
  viewListeners.push(drawRows);
  redrawForPrint.push(drawRows);
}
