// Which libraries Python will ask for. A wrong guess costs only time.
import { packed, site } from "./host.js";

const wordsOf = (text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Whether a model has groups, or a line that draws on two others. */
function seemsSampled(model) {
  const lines = model.split("\n").map((line) => line.split("#")[0].split(/[~=](.*)/));
  const names = [...model.matchAll(/^ *([^\s#~]+) *~/gm)].map(([, name]) => name);
  const parents = (right) => names.filter((name) => wordsOf(right).includes(name));
  return /] *~/.test(model) || lines.some(([, right = ""]) => parents(right).length > 1);
}

export function likelyLibraries() {
  const link = new URLSearchParams(location.hash.slice(1));
  const isWalk = link.get("of") === "model";
  if (packed || !(isWalk || site.page === "model")) return [];
  return isWalk || seemsSampled(link.get("model") ?? "") ? ["models", "sampling"] : ["models"];
}
