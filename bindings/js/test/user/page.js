import { bindGroupLayoutEntries, load } from "woad";

globalThis.ready = load().then((woad) => ({ woad, bindGroupLayoutEntries }));
