// A checkbox for each feature that the sources test.
import { byId, element } from "./dom.ts";

const comment = /\/\/.*|\/\*[\s\S]*?(\*\/|$)/g;
const conditionPart = /@\s*(?:el)?if\s*\(|[()]|[\p{XID_Start}_]\p{XID_Continue}*/gu;

function* featuresIn(text: string): Generator<string> {
  let depth = 0;
  for (const [part] of text.replace(comment, " ").matchAll(conditionPart)) {
    if (part.startsWith("@")) depth = 1;
    else if (depth === 0) continue;
    else if (part === "(") ++depth;
    else if (part === ")") --depth;
    else if (part !== "true" && part !== "false") yield part;
  }
}

export function showFeatures(texts: Iterable<string>, enabled: Set<string>, onChange: () => void): void {
  const bar = byId("features");
  const names = [...new Set([...texts].flatMap((text) => [...featuresIn(text)]))].sort();
  bar.hidden = names.length === 0;
  // Boxes that are made anew lose the focus.
  if (bar.dataset.key !== names.join()) {
    bar.dataset.key = names.join();
    const box = (name: string) =>
      element("label", {}, element("input", { type: "checkbox", name }), element("code", {}, name));
    bar.replaceChildren(element("label", {}, "Features"), ...names.map(box));
  }
  for (const box of bar.querySelectorAll("input")) {
    box.checked = enabled.has(box.name);
    box.onchange = () => {
      if (box.checked) enabled.add(box.name);
      else enabled.delete(box.name);
      onChange();
    };
  }
}
