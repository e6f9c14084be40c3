// Highlighting. style.css gives the colours.
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { c } from "@codemirror/legacy-modes/mode/clike";
import { json, typescript } from "@codemirror/legacy-modes/mode/javascript";
import { rust } from "@codemirror/legacy-modes/mode/rust";

type Rule = [pattern: RegExp, style: string | null];

const word = /^[\p{XID_Start}_]\p{XID_Continue}*/u;
const number = /^(0x[\da-f.]+(p[+-]?\d+)?|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)[iufh]?/i;
const keyword =
  /^(alias|as|break|case|const|const_assert|continue|continuing|default|diagnostic|discard|else|enable|fn|for|if|import|let|loop|override|package|public|requires|return|struct|super|switch|var|while)(?!\p{XID_Continue})/u;
const type =
  /^((binding_)?array|atomic|bool|(texel_)?buffer|f16|[fiu]32|[iu]8|ptr|sampler(_comparison)?|subgroup_matrix_(left|right|result)|texture_\w+|vec[234][fhiu]?|mat[234]x[234][fh]?)(?!\p{XID_Continue})/u;

const wgslRules: Rule[] = [
  [/^\/\/.*/, "comment"],
  [/^@\w*/, "meta"],
  [keyword, "keyword"],
  [type, "typeName"],
  [/^(true|false)\b/, "number"],
  [new RegExp(`${word.source}(?=\\()`, "u"), "labelName"],
  [word, null],
  [number, "number"],
];

const assemblyRules: Rule[] = [
  [/^;.*/, "comment"],
  [/^[%@][\p{XID_Continue}.]+/u, "labelName"],
  [/^Op[A-Z]\w*/, "keyword"],
  [keyword, "keyword"],
  [type, "typeName"],
  [word, null],
  [number, "number"],
];

/** For MSL, HLSL and GLSL, as woad writes them. */
const shadingRules: Rule[] = [
  [/^\/\/.*/, "comment"],
  [/^(#.*|\[\[.*?\]\])/, "meta"],
  [
    /^(break|buffer|case|cbuffer|const|constant|constexpr|continue|default|device|discard|do|else|flat|for|fragment|groupshared|highp|if|in|inout|kernel|layout|out|precision|readonly|register|return|shared|static|struct|switch|template|thread|threadgroup|typedef|typename|uniform|using|vertex|while|writeonly)\b/,
    "keyword",
  ],
  [
    /^(void|(packed_)?(bool|u?int|float|half|float16_t)([234](x[234])?)?|(f16|[biu])?vec[234]|(f16)?mat[234](x[234])?)\b/,
    "typeName",
  ],
  [/^(true|false)\b/, "number"],
  [new RegExp(`${word.source}(?=\\()`, "u"), "labelName"],
  [word, null],
  [number, "number"],
];

function readToken(stream: StringStream, rules: Rule[]): string | null {
  for (const [pattern, style] of rules) {
    if (stream.match(pattern)) return style;
  }
  stream.next();
  return null;
}

export const wgsl = StreamLanguage.define({
  name: "wgsl",
  startState: () => ({ commentDepth: 0 }),
  token(stream, state) {
    // Block comments nest.
    if (stream.match("/*")) ++state.commentDepth;
    else if (state.commentDepth === 0) return readToken(stream, wgslRules);
    else if (stream.match("*/")) --state.commentDepth;
    else stream.next();
    return "comment";
  },
  languageData: { commentTokens: { line: "//", block: { open: "/*", close: "*/" } } },
});

const assembly = StreamLanguage.define({
  startState: () => ({ isInString: false }),
  token(stream, state) {
    // Debug information has the whole source in one string.
    if (!state.isInString && !stream.eat('"')) return readToken(stream, assemblyRules);
    stream.match(/^(\\.?|[^"\\])*/);
    state.isInString = !stream.eat('"');
    return "string";
  },
});

const shading = (name: string) => StreamLanguage.define({ name, token: (stream) => readToken(stream, shadingRules) });

export const languages = {
  wgsl,
  assembly,
  msl: shading("msl"),
  hlsl: shading("hlsl"),
  glsl: shading("glsl"),
  json: StreamLanguage.define(json),
  c: StreamLanguage.define(c),
  rust: StreamLanguage.define(rust),
  typescript: StreamLanguage.define(typescript),
};
