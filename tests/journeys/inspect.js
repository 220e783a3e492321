// What is wrong with a page, in words. axe must be loaded.
(() => {
  const STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const COLOURS = ["color-contrast", "link-in-text-block"];
  const RECURRING = ".top, .tabs, footer, [popover]";
  const ROWS = "li, tr, details, option, dl, section.card, article, .field, .tile, .line";
  const TOUCH = 44;
  const NAMES = /Aslaug|Ärla|Anna|Lindormens \w+|demo-\w+|Det gamla tornet|Under tornet|Den murade porten|Vätte|Ormbane/g;
  const LONG_NAME = "Trollkarlslärlingsförbundsordförandekandidat";
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const opening = (node) => node.outerHTML.slice(0, 160);

  async function violations(within, theme, runOnly) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run(within, { runOnly, resultTypes: ["violations"], selectors: false, preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} (${theme}): ${html.slice(0, 160)}`));
  }

  // A link in running text is as high as its line.
  // A button in running text is as small as a link there.
  function smallTargets(within) {
    return all("button:not(.cue), .button, summary, select, input, nav a, .menu a", within)
      .filter((control) => control.checkVisibility())
      .map((control) => (control.matches("[type=checkbox], [type=radio]") && control.closest("label")) || control)
      .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < TOUCH)
      .map((control) => `small target: ${opening(control)}`);
  }

  // iOS zooms for small text, and some Android keypads for numbers have no minus.
  function awkwardFields(within) {
    const fields = all("input:not([type=checkbox], [type=radio], [type=file]), select, textarea", within).filter((field) => field.checkVisibility());
    return [
      ...fields.filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map((field) => `small text: ${opening(field)}`),
      ...fields.filter((field) => field.type === "number" && !(field.min && field.min >= 0)).map((field) => `no minus: ${opening(field)}`),
    ];
  }

  function sideways(box) {
    const names = [];
    for (const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
      if (texts.currentNode.data.match(NAMES)) names.push([texts.currentNode, texts.currentNode.data]);
    }
    const scrolls = () => box.scrollWidth > box.clientWidth;
    if (scrolls()) return [`scrolls sideways: ${opening(box)}`];
    for (const [node, text] of names) node.data = text.replace(NAMES, LONG_NAME);
    const sticksOut = (node) => node.getBoundingClientRect().right > box.clientWidth;
    const found = scrolls() ? [`scrolls sideways with long names: ${opening(all("main *", box).findLast(sticksOut) ?? box)}`] : [];
    for (const [node, text] of names) node.data = text;
    return found;
  }

  const faultsIn = async (box) => [
    ...(await violations(box, "light", STANDARDS)),
    ...(await violations(box, "dark", COLOURS)),
    ...smallTargets(box),
    ...awkwardFields(box),
    ...sideways(box),
  ];

  // axe takes time by the element, so rows, folds and panels built just like an earlier one are taken out.
  const onEarlierPages = new Set();
  window.thin = (keepRows) => {
    // The map's script, which does not run here, places and sizes these. test_underworld.py taps them.
    for (const node of all("#map :is(.piece, .pin)")) node.remove();
    const onThisPage = new Set();
    const part = (node) => [node.tagName, node.getAttribute("class"), node.type, ...node.getAttributeNames()].join();
    for (const node of all(keepRows ? RECURRING : `${RECURRING}, ${ROWS}`)) {
      const makes = node.matches(RECURRING) ? onEarlierPages : onThisPage;
      const make = [node.parentElement.className, ...new Set([node, ...all("*", node)].map(part))].join();
      if (node.isConnected && makes.has(make)) node.remove();
      if (node.isConnected) makes.add(make);
    }
  };

  window.faults = async () => {
    for (const fold of all("details")) fold.open = true;
    const found = await faultsIn(document.documentElement);
    for (const panel of all("[popover]")) {
      panel.showPopover();
      found.push(...(await faultsIn(panel)));
      panel.hidePopover();
    }
    return found;
  };

  // Much quicker than going to the page and loading axe again. The page's own scripts do not run.
  window.show = async (html) => {
    document.documentElement.replaceWith(new DOMParser().parseFromString(html, "text/html").documentElement);
    const loading = all("link[rel=stylesheet]").map((link) => new Promise((ok, fail) => Object.assign(link, { onload: ok, onerror: fail })));
    await Promise.all(loading);
  };
})();
