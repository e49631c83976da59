// Puts the page together, and handles what concerns all of it: colours, keys, links between sections and printing.
const darkPreferred = matchMedia('(prefers-color-scheme: dark)');
const isDark = () => (viewOf('theme') ? viewOf('theme') === 'dark' : darkPreferred.matches);

function drawTheme() {
  document.documentElement.classList.toggle('dark', isDark());
  byId('theme').ariaPressed = String(isDark());
}

function drawNavigation() {
  const sections = [...document.querySelectorAll('section[data-name]:not([hidden])')];
  byId('sections').append(...sections.map(({ id, dataset }) => viewLink({ at: id }, {}, dataset.name)));
}

drawOverview();
drawSections();
drawMessages();
setUpTable();
drawNavigation();
viewListeners.push(drawTheme);
drawView();

darkPreferred.onchange = drawTheme;
byId('theme').onclick = () => {
  noteInView({ theme: isDark() ? 'light' : 'dark' });
  drawTheme();
};
byId('print').onclick = () => print();
addEventListener('popstate', drawView);
addEventListener('beforeprint', () => redrawForPrint.forEach((redraw) => redraw(true)));
addEventListener('afterprint', () => redrawForPrint.forEach((redraw) => redraw(false)));
addEventListener('keydown', (event) => {
  if (event.key === '/' && event.target !== search) {
    event.preventDefault();
    goTo('table');
    search.focus({ preventScroll: true });
  }
});

// After a reload or Back, the browser itself returns to where the reader was.
if (performance.getEntriesByType('navigation')[0]?.type === 'navigate') {
  const section = viewOf('at') || (FILTERS.some(viewOf) && 'table');
  if (section) goTo(section);
}
