// Only type-checked.
import { type Linked, load, type Module, type Project, type RenamedItem } from "woad-full";

const woad = await load();
const project: Project = woad.project((name) => new Map<string, string>().get(name));
const checked: Linked<Module> = project.check("main.wesl", { features: { FOG: true }, constants: { N: 4 } });
export const files: string[] = checked.files;
if (!checked.ok) throw new Error(checked.messages);

export const renamed: RenamedItem[] | undefined = checked.value.wgsl({ minify: true, renamePublic: true }).value
  ?.renamed;
export const text: string | undefined = woad.format(project.link("main.wesl").value ?? "").value;
woad.lift(new Uint32Array()).value?.translate("msl");
// @ts-expect-error: WGSL has no guards to leave out.
woad.minify("", { robustness: false });
// @ts-expect-error: files are read at once.
woad.project(async () => "");
