// node unsupported.js VERSION FILE…: prints, as JSON, what the files use that Safari on that iOS lacks.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse as parseScript } from "acorn";
import { full as walkScript } from "acorn-walk";
import { parse as parseStyle, walk as walkStyle } from "css-tree";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const [oldest, ...files] = process.argv.slice(2);
const ECMASCRIPT = 2023;

const isLater = (version) => version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) > 0;

// Partial support counts, since MDN gives that mark for a single fault.
function lacks(feature, prefix) {
  if (!feature?.__compat) return false;
  const works = (support) => support.version_added && support.version_added !== "preview" && !isLater(support.version_added)
    && (!support.version_removed || isLater(support.version_removed) || support.partial_implementation)
    && !support.flags && !support.alternative_name && support.prefix === prefix;
  return ![feature.__compat.support.safari_ios].flat().some(works);
}

// A script has no types, so a name is held against it only if every feature of that name is lacking.
function byName(...trees) {
  const found = new Map();
  function visit(tree, depth) {
    for (const [key, feature] of Object.entries(tree)) {
      if (key === "__compat") continue;
      const name = key.replace(/_static$/, "");
      found.set(name, [...(found.get(name) ?? []), feature]);
      if (depth) visit(feature, depth - 1);
    }
  }
  for (const [tree, depth] of trees) visit(tree, depth);
  return (name) => found.has(name) && found.get(name).every((feature) => lacks(feature));
}

const lacksMember = byName([mdn.api, 1], [mdn.javascript.builtins, 2]);
const lacksFunction = byName([mdn.css.types, 2]);

function inStyle(text, report, context = "stylesheet") {
  const onParseError = (error) => context === "stylesheet" && report(`unreadable: ${error.message}`);
  walkStyle(parseStyle(text, { context, parseCustomProperty: true, onParseError }), function ({ type, name, property, unit }) {
    const { properties, selectors, types, "at-rules": rules } = mdn.css;
    const [, prefix, bare] = (property ?? "").match(/^(-webkit-)?(.*)/);
    const owner = properties[this.declaration?.property];
    const hasPrefixedTwin = this.block?.children.some((each) => each.property === `-webkit-${property}`);
    if (type === "Declaration" && !hasPrefixedTwin && lacks(properties[property] ?? properties[bare], properties[property] ? undefined : prefix)) report(property);
    if (type === "Identifier" && lacks(owner?.[name]) && !lacks(owner)) report(`${this.declaration.property}: ${name}`);
    if (type === "Function" && lacksFunction(name)) report(`${name}()`);
    if (type === "Dimension" && lacks(types.length[unit])) report(unit);
    if (type === "PseudoClassSelector" && lacks(selectors[name])) report(`:${name}`);
    if (type === "PseudoElementSelector" && lacks(selectors[name])) report(`::${name}`);
    if (type === "Atrule" && lacks(rules[name])) report(`@${name}`);
    if (type === "Feature" && lacks(rules.media[name])) report(`@media ${name}`);
    if ((type === "NestingSelector" || (type === "Rule" && this.rule)) && lacks(selectors.nesting)) report("nesting");
  });
}

function inScript(text, report) {
  walkScript(parseScript(text, { ecmaVersion: ECMASCRIPT, allowImportExportEverywhere: true }), (node) => {
    if (node.type === "Identifier" && (lacks(mdn.api[node.name]) || lacks(mdn.api.Window[node.name]))) report(node.name);
    if (node.type === "MemberExpression" && !node.computed) {
      const { name } = node.property;
      const owner = mdn.javascript.builtins[node.object.name] ?? mdn.api[node.object.name];
      if (owner ? lacks(owner[`${name}_static`] ?? owner[name]) : lacksMember(name)) report(`.${name}`);
    }
    const argument = node.type === "CallExpression" && node.arguments[0]?.value;
    const called = node.callee?.property?.name ?? node.callee?.name;
    if (typeof argument !== "string") return;
    if (called === "addEventListener" && lacksMember(`${argument}_event`)) report(`${argument} event`);
    if (/^(matches|closest|querySelector(All)?)$/.test(called)) inStyle(argument, report, "selectorList");
  });
}

function inTemplate(text, report) {
  const markup = text.replace(/\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}/gs, " ");
  for (const [, tag, attributes] of markup.matchAll(/<([a-z][a-z0-9]*)([^>]*)>/g)) {
    const element = mdn.html.elements[tag];
    if (lacks(element)) report(`<${tag}>`);
    for (const [, name, value] of attributes.matchAll(/([\w-]+)(?:="([^"]*)")?/g)) {
      const attribute = element?.[name] ?? mdn.html.global_attributes[name];
      if (lacks(attribute)) report(`[${name}]`);
      else if (lacks(attribute?.[value] ?? element?.[`${name}_${value}`])) report(`[${name}=${value}]`);
    }
  }
}

const found = {};
for (const file of files) {
  const read = { css: inStyle, js: inScript, html: inTemplate }[file.split(".").pop()];
  read(readFileSync(file, "utf8"), (feature) => (found[feature] = [...new Set([...(found[feature] ?? []), file])]));
}
console.log(JSON.stringify(found));
