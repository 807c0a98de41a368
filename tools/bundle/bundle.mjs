// Writes the editor's libraries as one file, with their licences. With --check, it only fails if they are out of date.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const FOLDER = "templates/editor/libraries";

const { outputFiles, metafile } = buildSync({
  entryPoints: ["tools/bundle/libraries.js"],
  banner: { js: "// Made by `make bundle`. The licences are in LICENSES.txt." },
  bundle: true,
  format: "esm",
  legalComments: "none",
  metafile: true,
  minify: true,
  preserveSymlinks: true,
  write: false,
});

function notice(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${licence}`, "utf8").trim()}\n`;
}

const [{ inputs }] = Object.values(metafile.outputs);
const packages = Object.keys(inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const notices = [...new Set(packages)].sort().map(notice);
const files = { "bundle.js": outputFiles[0].text, "LICENSES.txt": notices.join(`\n${"-".repeat(80)}\n\n`) };

for (const [name, text] of Object.entries(files)) {
  const path = `${FOLDER}/${name}`;
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run make bundle.`);
    process.exitCode = 1;
  }
}
