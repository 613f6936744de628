// Builds the front-end into the Python package. With --check, compares it with what is there.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { build } from "esbuild";

const boardCells = {};
for (const name of ["play.ipynb", "learn.ipynb"]) {
  const { cells } = JSON.parse(await readFile(`../notebooks/${name}`, "utf8"));
  boardCells[name] = cells.find((cell) => cell.id === "board").source.join("");
}

const look = JSON.parse(await readFile("../isolate_widget/drawing/look.json", "utf8"));
const tileRules = Object.entries(look.tiles).map(([colour, { edge, fill, ink, shape }]) => {
  const layers = [
    [look.edge, edge],
    [look.face, fill],
    [shape, ink],
  ];
  const paths = layers.map(([d, paint]) => `<path d='${d}' fill='${paint.replace("#", "%23")}'/>`);
  const svg = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>${paths.join("")}</svg>`;
  return `.iso-${colour}{background:url("data:image/svg+xml,${svg}") center/contain no-repeat}`;
});

const preactLicence = await readFile("node_modules/preact/LICENSE", "utf8");

const common = {
  bundle: true,
  minify: true,
  write: false,
  target: ["chrome111", "firefox115", "safari16.4"],
  outdir: "../isolate_widget/static",
};
const results = await Promise.all([
  build({
    ...common,
    format: "esm",
    footer: { css: tileRules.join("") },
    entryPoints: [
      { in: "src/hosts/bare.ts", out: "grid" },
      { in: "src/hosts/guest.ts", out: "guest" },
      { in: "src/hosts/invitation.ts", out: "invitation" },
      { in: "src/hosts/replaced.ts", out: "replaced" },
    ],
  }),
  build({
    ...common,
    format: "esm",
    footer: { css: tileRules.join(""), js: `/*! Includes Preact.\n${preactLicence}*/` },
    entryPoints: [{ in: "src/hosts/notebook.ts", out: "board" }],
  }),
  build({
    ...common,
    format: "esm",
    entryPoints: [
      { in: "src/site/page.ts", out: "site/page" },
      { in: "src/site/worker.ts", out: "site/worker" },
    ],
  }),
  build({
    ...common,
    format: "iife",
    entryPoints: [{ in: "src/site/offline.ts", out: "site/service-worker" }],
  }),
  build({
    ...common,
    format: "iife",
    define: { BOARD_CELLS: JSON.stringify(boardCells) },
    entryPoints: [{ in: "src/hosts/launcher.ts", out: "labextensions/isolate-launcher/launcher" }],
  }),
]);

for (const { path, text } of results.flatMap((result) => result.outputFiles)) {
  if (!process.argv.includes("--check")) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  } else if (text !== (await readFile(path, "utf8").catch(() => ""))) {
    console.error(`${path} is out of date: run "npm run build" in js/.`);
    process.exitCode = 1;
  }
}
