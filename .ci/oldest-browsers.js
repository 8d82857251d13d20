// ESLint rules that hold styles and scripts to the oldest browsers that the
// manual names, by MDN's compatibility data.
//
// They go by names alone. Where several features share a name, as the `size` of
// a Map and of a Blob do, it passes if any of them is old enough.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const manual = readFileSync(new URL("../content/manual/publishing.md", import.meta.url), "utf8");
const [, chrome, firefox, safari] = manual.match(/Chrome and Edge (\d+), Firefox (\d+) and Safari (\d+\.\d+)/);
const oldest = { chrome, firefox, safari };

/** CSS properties that a page works without. */
const refinements = new Set([
  "accent-color", "box-decoration-break", "content-visibility", "field-sizing",
  "forced-color-adjust", "overflow-anchor", "overscroll-behavior", "text-size-adjust",
]);

const versions = new Intl.Collator("en", { numeric: true });

/** Lists the oldest browsers that lack a feature, each with the version that brought it. */
function lacking(feature) {
  return Object.entries(oldest).flatMap(([browser, version]) => {
    const since = [feature.__compat.support[browser]]
      .flat()
      .findLast((way) => !way.flags && !way.prefix && !way.alternative_name && !way.version_removed)?.version_added;
    if (!since || since === "preview") return [`${browser} (never)`];
    return versions.compare(since.replace("≤", ""), version) > 0 ? [`${browser} (before ${since})`] : [];
  });
}

/** Reports a node unless one of the features that it may stand for is old enough. */
function check(context, node, name, features) {
  const lacks = features.filter((feature) => feature?.__compat).map(lacking);
  if (lacks.length > 0 && lacks.every((browsers) => browsers.length > 0)) {
    context.report({ node, message: `${name} is missing from ${lacks[0].join(", ")}` });
  }
}

const owners = [...Object.values(api), ...Object.values(javascript.builtins)];
const own = (object, name) => (Object.hasOwn(object ?? {}, name) ? object[name] : undefined);
const globalNamed = (name) => own(api, name) ?? own(javascript.builtins, name) ?? own(api.Window, name);

function checkScript(context) {
  return {
    Program(program) {
      const scope = context.sourceCode.getScope(program);
      for (const { identifier } of [...scope.through, ...scope.variables.flatMap((variable) => variable.references)]) {
        check(context, identifier, identifier.name, [globalNamed(identifier.name)]);
      }
    },
    "MemberExpression[computed=false][property.type=Identifier]"({ object, property }) {
      const { name } = property;
      const owner = globalNamed(object.name);
      if (owner && /^[A-Z]/.test(object.name)) {
        check(context, property, `${object.name}.${name}`, [own(owner, `${name}_static`) ?? own(owner, name)]);
      } else if (/[A-Z]/.test(name)) {
        // A name of one word, such as `path`, is most often that of the script's own data.
        const style = css.properties[name.replace(/[A-Z]/g, "-$&").toLowerCase()];
        check(context, property, name, [style, ...owners.map((any) => own(any, name))]);
      }
    },
  };
}

function checkStyle(context) {
  const functions = [css.types, ...Object.values(css.types), css.types.gradient];
  return {
    Atrule: (node) => check(context, node, `@${node.name}`, [css["at-rules"][node.name]]),
    Feature: (node) => check(context, node, node.name, [css["at-rules"].media[node.name]]),
    Function: (node) => check(context, node, `${node.name}()`, functions.map((group) => own(group, node.name))),
    NestingSelector: (node) => check(context, node, "&", [css.selectors.nesting]),
    "PseudoClassSelector, PseudoElementSelector": (node) => check(context, node, `:${node.name}`, [css.selectors[node.name]]),
    Declaration(node) {
      if (refinements.has(node.property)) return;
      const property = css.properties[node.property];
      check(context, node, node.property, [property]);
      for (const value of node.value.children ?? []) {
        if (value.type === "Identifier") check(context, value, `${node.property}: ${value.name}`, [own(property, value.name)]);
      }
    },
  };
}

export default { rules: { script: { create: checkScript }, style: { create: checkStyle } } };
